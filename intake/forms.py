"""Telling a form by its values, since its keys may be called anything."""

from assetmatch.intake.columns import SAMPLE, labelness
from assetmatch.intake.document import Rows, filled
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.lists import read_list
from assetmatch.intake.scope import is_time_range


def holds_a_forms_values(rows: Rows, evidence: Evidence) -> bool:
    """A table's column holds one kind of thing. A form's has a list of fields, and who asks or for when."""
    pairs = [cells for cells in map(filled, rows[:SAMPLE]) if len(cells) > 1]
    if len(pairs) < 3 or pairs[0][0].text.isdigit() or labelness(pairs[0], evidence) > 0.7:
        return False
    values = [cells[1].text for cells in pairs]
    if not any(evidence(text).party > 0.6 or is_time_range(text) for text in values):
        return False
    lists = (read_list(text, "", evidence) for text in values)
    listed = sum(one.several and one.likeness > 0.65 and not one.in_words for one in lists)
    return 0 < listed <= len(pairs) / 2
