"""Rows that are marked as deleted, or as tests."""

from collections.abc import Iterator, Sequence

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.model import Exclusion
from assetmatch.vocab.structure import Label, listed


def exclusions_of(columns: Sequence[Named], subject: Sequence[str]) -> Iterator[Exclusion]:
    for one in columns:
        column = one.column
        if one.says("deleted") and _is_of_the_row(one, "deleted", subject):
            if column.role == "flag":
                marked = [code.stored for code in column.codes if _means_deleted(code.meaning)]
                if stored := marked[0] if marked else column.true:
                    yield Exclusion("deleted", column.name, stored)
            # As a number, the time is 0 until the row is deleted.
            elif column.role == "time" and column.type != "number":
                yield Exclusion("deleted", column.name, None)
        elif listed("row_state").is_all_of(one.name):
            marked = [code.stored for code in column.codes if _means_deleted(code.meaning)]
            yield from (Exclusion("deleted", column.name, stored) for stored in marked[:1])
        elif one.says("test") and column.true and _is_of_the_row(one, "test", subject):
            yield Exclusion("test", column.name, column.true)


def _is_of_the_row(one: Named, word_list: str, subject: Sequence[str]) -> bool:
    """`can_delete`, `is_photo_deleted` and `test_passed` say nothing of the row itself."""
    if not listed(word_list).within(one.name):
        return not listed("permission").within(one.title)
    others = [word for word in one.name.words if word not in listed(word_list) and word not in subject]
    return all(listed("of_the_row").within(Label.of([word])) for word in others)


def _means_deleted(meaning: str) -> bool:
    return meaning.lower().removeprefix("已").removeprefix("逻辑") in listed("deleted")
