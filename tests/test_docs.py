"""The docs' commands run or, where they need a user's own files, are at least accepted."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main
import yaml

from assetmatch.cli.main import application
from assetmatch.workspace.config import Config, config_with

ROOT = Path(__file__).parents[1]
READMES = [ROOT / "README.md", ROOT / "README.zh.md"]
PAGES = sorted((ROOT / "docs").glob("*.md"))
each_page = pytest.mark.parametrize("page", [*READMES, *PAGES], ids=lambda page: page.name)


def commands(text):
    lines = re.findall(r"(?:^ *|^\$ |\$\()assetmatch (?!needs)([^|>\n]*)", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))


def test_the_quick_start_runs_and_prints_what_it_shows(tmp_path):
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "COLUMNS": "200",
    }
    env.pop("ASSETMATCH_WORKSPACE", None)
    page, printed, shown = (ROOT / "docs" / "quickstart.md").read_text("utf-8"), "", 0
    for language, block in re.findall(r"```(sh|text)\n(.*?)```", page, re.DOTALL):
        if language == "text":
            assert block.strip() in printed
            shown += 1
            continue
        done = subprocess.run(["bash", "-ec", block], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        printed = done.stdout
    assert shown == 4


@each_page
def test_each_command_and_option_exists(page):
    for words in commands(page.read_text("utf-8")):
        command = typer.main.get_command(application(words[0]))
        while hasattr(command, "commands") and not words[0].startswith("-"):
            name = words.pop(0)
            command = command.commands.get(name) or command.commands["measure"]
        options = {name for param in command.params for name in param.opts} | {"--help"}
        assert {word for word in words if word.startswith("--")} <= options, words


@each_page
def test_each_config_example_loads(page):
    for block in re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        data = yaml.safe_load(block)
        # A model's file and a draft hold lists, and some of their keys are also sections of the config.
        is_config = all(isinstance(section, dict) for section in data.values())
        if is_config and not block.startswith("# structure.yaml"):
            assert config_with(**data) != Config()


@each_page
def test_each_link_leads_somewhere(page):
    for file, anchor in links(page):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w\- ]", "", one.lower()).replace(" ", "-") for one in headings]


def test_both_readmes_give_the_same_commands_and_index_every_page():
    english, chinese = (page.read_text("utf-8") for page in READMES)
    assert commands(english) == commands(chinese)
    for readme in READMES:
        assert {f"docs/{page.name}" for page in PAGES} <= {file for file, _ in links(readme)}
