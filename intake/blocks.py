"""Cuts a grid into blocks that each have one layout: side by side, or one under another."""

from collections.abc import Iterator
from itertools import takewhile
from statistics import fmean

from assetmatch.intake.columns import SAMPLE, is_twin, labelness, weigh
from assetmatch.intake.document import Row, Rows, filled, is_bold
from assetmatch.intake.evidence import Evidence, is_data, mean_kinds
from assetmatch.intake.forms import holds_a_forms_values
from assetmatch.workspace.turns import give_way

_MOST_CUTS_TRIED = 12


def blocks(rows: Rows, evidence: Evidence) -> Iterator[Rows]:
    """In reading order. A heading goes with the block below it."""
    for strip in _side_by_side(rows, evidence):
        for band in _stacked(strip, evidence):
            for block in _side_by_side(band, evidence):
                if block := _without_gaps(block):
                    yield block


def _without_gaps(rows: Rows) -> Rows:
    used = [at for at in range(len(rows[0])) if any(row[at].text and not row[at].copy for row in rows)]
    kept = (row if len(used) == len(row) else [row[at] for at in used] for row in rows)
    return [row for row in kept if any(cell.text and not cell.copy for cell in row)]


def _side_by_side(rows: Rows, evidence: Evidence) -> Iterator[Rows]:
    """An empty column may only be spacing, so each side must be a list of fields in its own right."""
    start = 0
    cuts = _cuts(rows, evidence)[:_MOST_CUTS_TRIED]
    for cut in cuts:
        sides = [
            _without_gaps([row[a:b][:SAMPLE] for row in rows[: 3 * SAMPLE]])
            for a, b in ((start, cut), (cut, None))
        ]
        if all(sides):
            left, right = (weigh(side, evidence).best for side in sides)
            described = right.announces.definition > 0.5 or is_twin(right, left)
            if (
                min(left.fitness, right.fitness) > 0.5
                and min(left.names, right.names) > 1
                and not described
                and left.holds.value < 0.25
            ):
                yield [row[start:cut] for row in rows]
                start = cut
    yield [row[start:] for row in rows] if start else rows


def _cuts(rows: Rows, evidence: Evidence) -> list[int]:
    """After each empty column, and where a header starts over."""
    used = [any(row[at].text and not row[at].copy for row in rows) for at in range(len(rows[0]))]
    cuts = {at for at in range(1, len(used)) if used[at] and not used[at - 1] and any(used[:at])}
    for row in rows[:8]:
        cells = filled(row)
        if len(cells) > 3 and labelness(row, evidence) > 0.5:
            cuts |= {
                at
                for at, cell in enumerate(row)
                if cell.text == cells[0].text and cell.source != cells[0].source and not cell.copy
            }
    return sorted(cuts)


def _stacked(rows: Rows, evidence: Evidence) -> Iterator[Rows]:
    block: Rows = []
    wide: Rows = []
    gap = False
    for at, (row, following) in enumerate(zip(rows, [*rows[1:], []], strict=True)):
        give_way()
        count = len(filled(row))
        if count > 1:
            is_cut = wide and (
                _heads_numbering(row, following, wide) or _starts_anew(row, wide, gap, evidence)
            )
            if is_cut and not _goes_on_with_a_form(rows[at : at + SAMPLE], block, evidence):
                end = _end_of(block, evidence)
                yield block[:end]
                block, wide = block[end:], []
            wide.append(row)
        gap = count < 2
        block.append(row)
    if block:
        yield block


def _goes_on_with_a_form(rows: Rows, block: Rows, evidence: Evidence) -> bool:
    """A form's rows are unlike each other, and a blank one may only be spacing."""
    is_headed = any(len(filled(row)) == 1 for row in block[-2:]) or labelness(rows[0], evidence) > 0.55
    if is_headed or len(block) > SAMPLE or len(filled(rows[0])) != 2:
        return False
    return holds_a_forms_values([*block, *takewhile(lambda row: len(filled(row)) != 1, rows)], evidence)


def _end_of(block: Rows, evidence: Evidence) -> int:
    """Lone cells at its foot head the next block, from the last blank row or the first that is no field."""
    end = len(block)
    while len(filled(block[end - 1])) < 2:
        end -= 1
    while end < len(block) and (cells := filled(block[end])) and evidence(cells[0].text).field > 0.6:
        end += 1
    return end


def _heads_numbering(row: Row, following: Row, above: Rows) -> bool:
    at = next(at for at, cell in enumerate(row) if cell.text)
    second_header_row = len(above) == 1 and any(cell.copy for cell in above[0])
    return (
        bool(following)
        and following[at].text == "1"
        and not (is_data(row[at].text) or row[at].copy or second_header_row)
    )


def _starts_anew(row: Row, above: Rows, gap: bool, evidence: Evidence) -> bool:
    cells = filled(row)[:SAMPLE]
    numbers = sum(is_data(cell.text) and cell.text != "#" for cell in cells)
    if not numbers:
        kinds = [evidence(cell.text) for cell in cells]
        in_header = not gap and len(above) == 1 and labelness(above[0], evidence) > 0.4
        if is_bold(row) and not any(cell.bold for cell in above[-1]):
            return True
        if sum(one.label > 0.4 for one in kinds) > 0.7 * len(cells) and not in_header:
            return True
        if (
            len(cells) > 2
            and not any(cell.copy for cell in cells)
            and fmean(one.field for one in kinds) > 0.6
            and _likeness(row, above, evidence) < 0.3
        ):
            last = mean_kinds(evidence(cell.text) for cell in filled(above[-1])[:SAMPLE])
            return gap or (last.value > 0.6 and len(above) > 1) or len(filled(above[-1])) == 2
    if not gap or (
        len(above) == 1 and labelness(above[0], evidence) > 0.55 and len(filled(above[0])) >= len(cells)
    ):
        return False
    return _likeness(row, above, evidence) < 0.45


def _likeness(row: Row, above: Rows, evidence: Evidence) -> float:
    """How far each cell is of the kind that its column has held."""
    overlaps = []
    recent = above[1:][-5:] or above
    for at, cell in enumerate(row[:SAMPLE]):
        column = [evidence(one[at].text) for one in recent if one[at].text]
        if cell.text and not cell.copy:
            overlaps.append(sum(map(min, evidence(cell.text), mean_kinds(column))) if column else 0)
    return fmean(overlaps or [1])
