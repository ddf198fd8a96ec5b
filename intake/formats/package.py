"""What a Word file and a workbook hold beside their main text."""

import posixpath
import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from assetmatch.intake.model import Skipped

_SIDE_PARTS = {
    "comment": (r"(?:word|xl)/(?:comments/)?comments?\d*\.xml", "comment"),
    "footnote": (r"word/footnotes\d*\.xml", "footnote"),
    "endnote": (r"word/endnotes\d*\.xml", "endnote"),
    "page header": (r"word/header\d*\.xml", "p"),
    "page footer": (r"word/footer\d*\.xml", "p"),
    "text box": (r"xl/drawings/drawing\d*\.xml", "txBody"),
    "diagram": (r"(?:word|xl)/diagrams/data\d*\.xml", "ptLst"),
}
"""What people call each, the names of its entries, and the element that holds one text."""
_QUOTED = 200


def linked_part(archive: ZipFile, owner: str, relation: str) -> str | None:
    """The entry that `owner` links to, by the last word of the link's type. An empty one is the package."""
    entries = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    folder, name = posixpath.split(owner.lower().replace("\\", "/"))
    links = entries.get(posixpath.join(folder, "_rels", f"{name}.rels"))
    for link in fromstring(archive.read(links)) if links else ():
        if link.get("Type", "").endswith(f"/{relation}"):
            target = posixpath.join("/", folder, unquote(link.get("Target", "")).lower())
            return entries.get(posixpath.normpath(target).lstrip("/"))
    return None


def pictures_in(archive: ZipFile) -> list[tuple[str, bytes]]:
    names = (name for name in archive.namelist() if name.lower().endswith((".png", ".jpg", ".jpeg")))
    kept = sorted(name for name in names if "media/" in name or name.startswith("Pictures/"))
    return [(f"picture {number}", archive.read(name)) for number, name in enumerate(kept, start=1)]


def side_texts(archive: ZipFile) -> list[Skipped]:
    """Comments, footnotes and the like, which are not read."""
    found = []
    for kind, (entries, tag) in _SIDE_PARTS.items():
        names = sorted(name for name in archive.namelist() if re.fullmatch(entries, name))
        holders = (one for name in names for one in fromstring(archive.read(name)).iterfind(f".//{{*}}{tag}"))
        for holder in holders:
            if any(map(str.isalpha, text := _text(holder))):
                place = f"{kind} on {holder.get('ref')}" if holder.get("ref") else kind
                found.append(Skipped(place, f"not read: '{text[:_QUOTED]}'"))
    return list(dict.fromkeys(found))


def _text(holder: Element) -> str:
    paragraphs = holder.findall(".//{*}p") or [holder]
    return " ".join("".join(run.text or "" for run in one.iterfind(".//{*}t")) for one in paragraphs).strip()
