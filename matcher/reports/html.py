"""The HTML report: one file with no script, which asks the network for nothing."""

from pathlib import Path

from assetmatch.matcher.reports import phrases
from assetmatch.matcher.reports.answers import answers, new_title, unplaced
from assetmatch.matcher.reports.labels import labels_of
from assetmatch.matcher.results import Run
from assetmatch.workspace.controls import without_controls
from assetmatch.workspace.sheets import writing

_OUR_POLICY = b"""content="default-src 'none'; style-src 'unsafe-inline'">"""


class HtmlWriter:
    suffix = ".html"

    def wrote(self, path: Path) -> bool:
        with path.open("rb") as file:
            return _OUR_POLICY in file.read(1000)

    def write(self, run: Run, path: Path) -> None:
        from jinja2 import Environment, FileSystemLoader, StrictUndefined

        environment = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        say = labels_of(run)
        page = environment.get_template("report.html").render(
            run=run,
            say=say,
            phrases=phrases,
            new_title=new_title,
            unplaced=unplaced,
            moods=phrases.MOODS,
            batch=len(run.results) != 1,
            answered=[(result, answers(result, say)) for result in run.results],
        )
        with writing(path) as aside:
            aside.write_text(without_controls(page), encoding="utf-8", errors="replace")
