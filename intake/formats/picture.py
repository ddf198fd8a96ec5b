"""Screenshots, read on this machine with rapidocr."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import files
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from assetmatch.intake.document import Document, Part, Sheet
from assetmatch.intake.formats.boxes import Box, arrange
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import check_limit, read_bytes, reading

_WIDEST, _TALLEST, _SHARED = 2000, 1600, 200
"""In pixels. A long screenshot is read in slices that overlap, since shrinking it would blur its text."""


def read(path: Path, config: Config) -> Document:
    return Document([Sheet("", read_picture(path, read_bytes(path, config.inputs), config))])


def read_picture(path: Path, data: bytes, config: Config, place: str = "") -> list[Part]:
    with reading(path, data, "a picture"):
        # Pillow's own limit would refuse before ours could name the setting.
        usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "BMP"))
        finally:
            Image.MAX_IMAGE_PIXELS = usual
        check_limit(path, image.width * image.height, "pixels", "inputs.max_pixels", config.inputs.max_pixels)
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    paper = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    return list(arrange(recognise(path, paper), place))


def recognise(path: Path, image: Image.Image) -> list[Box]:
    image = image.convert("RGB")
    image.thumbnail((_WIDEST, image.height))
    boxes = []
    for top in range(0, max(image.height - _SHARED, 1), _TALLEST - _SHARED):
        bottom = min(top + _TALLEST, image.height)
        # The engine enlarges a picture's shorter side, which for a thin strip takes gigabytes.
        piece = Image.new("RGB", (max(image.width, 400), max(bottom - top, 400)), image.getpixel((0, top)))
        piece.paste(image.crop((0, top, image.width, bottom)))
        start, end = (
            (_SHARED / 2 if top else 0),
            (_TALLEST - _SHARED / 2 if bottom < image.height else _TALLEST),
        )
        for box in _boxes(path, piece):
            if start <= box.middle < end:
                boxes.append(Box(box.text, box.left, box.top + top, box.right, box.bottom + top))
    return boxes


def _boxes(path: Path, image: Image.Image) -> Iterator[Box]:
    try:
        engine = _engine()
    except ImportError as error:
        message = f"{path}: pictures cannot be read ({error}). Uninstall rapidocr, and install it again."
        raise BadInput("no_ocr", message) from None
    found = engine(image, return_word_box=True, return_single_char_box=True)
    grey = np.asarray(image.convert("L"), np.int16)
    for text, corners, characters in zip(
        found.txts or (), () if found.boxes is None else found.boxes, found.word_results, strict=False
    ):
        left, top = map(float, corners.min(axis=0))
        right, bottom = map(float, corners.max(axis=0))
        if text.strip():
            yield from _cut_at_borders(Box(text.strip(), left, top, right, bottom), characters, grey)


def _cut_at_borders(box: Box, characters: Any, grey: NDArray[np.int16]) -> Iterator[Box]:
    """The texts of two cells come as one when only a border or a short gap is between them."""
    margin = box.height * 0.3
    patch = grey[max(0, int(box.top - margin)) : int(box.bottom + margin), int(box.left) : int(box.right)]
    borders = box.left + np.flatnonzero((abs(np.diff(patch, axis=1)) > 12).mean(axis=0) > 0.85)
    offsets = [at for at, character in enumerate(box.text) if not character.isspace()]
    spans = [(one[2][0][0], one[2][1][0]) for one in characters or () if one[0].strip()]
    if len(spans) == len(offsets):
        stops = [span[1] for span, at in zip(spans, offsets, strict=True) if not box.text[at].isalnum()]
        gaps = (gap for gap in _gaps(box, grey) if all(abs(gap - stop) > box.height for stop in stops))
        borders = np.sort([*borders, *gaps])
    if not len(borders) or len(spans) != len(offsets):
        yield box
        return
    for _, group in groupby(range(len(spans)), lambda at: np.searchsorted(borders, sum(spans[at]) / 2)):
        first, *rest = group
        last = rest[-1] if rest else first
        if text := box.text[offsets[first] : offsets[last] + 1].strip("| "):
            yield Box(text, spans[first][0] + 2, box.top, spans[last][1] - 2, box.bottom)


def _gaps(box: Box, grey: NDArray[np.int16]) -> list[float]:
    """The middle of each blank stretch that is wider than a space."""
    patch = grey[int(box.top) : int(box.bottom) + 1, int(box.left) : int(box.right) + 1]
    ink = abs(patch - np.median(patch)) > 40
    # A row that is ink from end to end is a border.
    inked = np.flatnonzero(ink[ink.mean(axis=1) < 0.9].any(axis=0))
    wide = np.flatnonzero(np.diff(inked) > 0.65 * box.height)
    return [box.left + (inked[at] + inked[at + 1]) / 2 for at in wide]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # Given no paths, it would download any model that it found missing or changed.
    models = {f"{step}.model_path": _shipped_model(step) for step in ("Det", "Rec")}
    return RapidOCR(params={"Global.log_level": "critical", "Global.use_cls": False, **models})


def _shipped_model(step: str) -> str:
    for file in files("rapidocr") or ():
        if file.match(f"*_{step.lower()}_*.onnx") and Path(file.locate()).is_file():
            return str(file.locate())
    raise ImportError("rapidocr lacks one of its models")
