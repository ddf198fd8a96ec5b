"""Word documents."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from assetmatch.intake.document import EMPTY, Cell, Document, Line, Part, Rows, Sheet, padded
from assetmatch.intake.formats import check_size
from assetmatch.intake.formats.package import linked_part, pictures_in, side_texts
from assetmatch.intake.model import Skipped
from assetmatch.intake.names import MARKER
from assetmatch.workspace.config import Config
from assetmatch.workspace.files import open_archive, read_bytes, reading

_BREAKS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_WIDEST_TABLE = 63
_PARAGRAPH_END = re.compile(rb"</(?:\w+:)?p>")


def read(path: Path, config: Config) -> Document:
    data = read_bytes(path, config.inputs)
    with reading(path, data, "a Word document"):
        archive = open_archive(path, data, config.inputs)
        # Word Online calls it word/document2.xml.
        main = linked_part(archive, "", "officeDocument") or "word/document.xml"
        content = archive.read(main)
        check_size(path, len(_PARAGRAPH_END.findall(content)), config)
        styles = fromstring(archive.read(part)) if (part := linked_part(archive, main, "styles")) else ()
        body = _Body({_attribute(style, "styleId"): _value(style, "{*}name").lower() for style in styles})
        if (root := fromstring(content)).find("{*}body") is None:
            raise ValueError("It is another kind of Office file.")
        sheet = Sheet("", list(body.parts(root)))
        return Document([sheet], [*body.skipped, *side_texts(archive)], pictures=pictures_in(archive))


class _Body:
    def __init__(self, styles: dict[str, str]) -> None:
        self._styles = styles
        self._paragraphs = self._tables = 0
        self._gap = False
        self.skipped: list[Skipped] = []

    def parts(self, parent: Element) -> Iterator[Part]:
        """Also from inside content controls, tracked insertions and text boxes."""
        for child in parent:
            if _tag(child) == "p":
                yield from self._lines(child)
            if _tag(child) == "tbl":
                yield from self._table(child)
            elif _tag(child) != "Fallback":
                yield from self.parts(child)

    def _lines(self, paragraph: Element) -> Iterator[Line]:
        self._paragraphs += 1
        text, struck = _text(paragraph)
        self._list_struck([paragraph], text, f"paragraph {self._paragraphs}")
        style = self._styles.get(_value(paragraph, "{*}pPr/{*}pStyle"), "")
        level = re.fullmatch(r"(heading|list \w+) ?(\d?)", style)
        depth = int(level[2] or 1) if level else 0
        heading = 1 if style == "title" else depth + 1 if style.startswith("heading") else 0
        numbered = _value(paragraph, "{*}pPr/{*}numPr/{*}numId") not in ("", "0")
        listed = numbered or style.startswith(("list bullet", "list number"))
        indent = int(_value(paragraph, "{*}pPr/{*}numPr/{*}ilvl") or (depth - 1 if listed and depth else 0))
        bold = all(run.find("{*}rPr/{*}b") is not None for run in _runs(paragraph))
        for line in filter(None, map(str.strip, text.split("\n"))):
            item = not heading and (listed or bool(MARKER.match(line)))
            yield Line(
                line, f"paragraph {self._paragraphs}", struck, min(heading, 9), item, indent, self._gap, bold
            )
        self._gap = not text.strip()

    def _table(self, table: Element) -> Iterator[Rows]:
        self._tables += 1
        name, rows, inner = f"table {self._tables}", Rows(), []
        for number, row in enumerate(_own(table, "tr"), start=1):
            cells = [EMPTY] * min(int(_value(row, "{*}trPr/{*}gridBefore") or 0), _WIDEST_TABLE)
            for cell in _own(row, "tc"):
                paragraphs = _own(cell, "p")
                texts = [_text(one) for one in paragraphs]
                struck = all(struck for text, struck in texts if text)
                text = "\n".join(text for text, gone in texts if struck or not gone).strip()
                first = Cell(text, f"{name}, row {number}, column {len(cells) + 1}", struck and bool(text))
                self._list_struck(paragraphs, text, first.source)
                merged = cell.find("{*}tcPr/{*}vMerge")
                if (
                    merged is not None
                    and _attribute(merged, "val") != "restart"
                    and rows
                    and len(rows[-1]) > len(cells)
                ):
                    above = rows[-1][len(cells)]
                    first = Cell(above.text, above.source, above.struck, copy=True)
                span = min(int(_value(cell, "{*}tcPr/{*}gridSpan") or 1), _WIDEST_TABLE)
                cells += [first, *[Cell(first.text, first.source, first.struck, copy=True)] * (span - 1)]
                inner += _own(cell, "tbl")
            rows.append(cells)
        yield padded(rows)
        for nested in inner:
            yield from self._table(nested)

    def _list_struck(self, paragraphs: list[Element], kept: str, source: str) -> None:
        gone = "".join(text for one in paragraphs for text, struck in _pieces(one) if struck).strip()
        if gone and gone not in kept:
            self.skipped.append(Skipped(source, f"'{gone[:200]}' is struck out"))


def _own(parent: Element, tag: str) -> list[Element]:
    """Also from inside content controls and text boxes, and not from a table within it."""
    found = []
    for child in parent:
        found += [child] * (_tag(child) == tag)
        if _tag(child) not in ("tbl", "Fallback"):
            found += _own(child, tag)
    return found


def _text(paragraph: Element) -> tuple[str, bool]:
    """Without what is struck out; or, if that is how it starts, all of it and True."""
    runs = list(_pieces(paragraph))
    left = "".join(text for text, struck in runs if not struck)
    if runs and runs[0][1] and not re.search("[、，,]", left):
        return "".join(text for text, _ in runs), True
    return left, False


def _pieces(paragraph: Element) -> Iterator[tuple[str, bool]]:
    """Each run's text, and whether it is struck out. A footnote's mark is none."""
    for run in _runs(paragraph):
        text = "".join(one.text or "" if _tag(one) == "t" else _BREAKS.get(_tag(one), "") for one in run)
        strikes = run.findall("{*}rPr/{*}strike") + run.findall("{*}rPr/{*}dstrike")
        if text and _value(run, "{*}rPr/{*}vertAlign") != "superscript":
            yield text, any(_attribute(one, "val") not in ("0", "false") for one in strikes)


def _runs(parent: Element) -> Iterator[Element]:
    for child in parent:
        if _tag(child) == "r":
            yield child
        elif _tag(child) not in ("del", "moveFrom"):
            yield from _runs(child)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _value(parent: Element, path: str) -> str:
    found = parent.find(path)
    return "" if found is None else _attribute(found, "val")
