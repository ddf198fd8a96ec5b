"""What an OSI model says that a draft has no place for."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from assetmatch.semantic.exchange import osi


def losses(part: osi.Named, given: dict[str, Any]) -> Iterator[str]:
    """Of a part and of all within it. `given` is the part as the file has it."""
    known = structs.fields(part)
    if others := [key for key in given if key not in (one.encode_name for one in known)]:
        yield f"{part.name}: its {', '.join(others)}."
    if len(part.custom_extensions) > bool(part.ours):
        yield f"{part.name}: other vendors' extensions."
    if part.ai_context and (isinstance(part.ai_context, str) or set(part.ai_context) - {"synonyms"}):
        yield f"{part.name}: its ai_context, apart from synonyms. Write it as knowledge."
    if isinstance(part, osi.Field) and part.datatype not in ("", "Time", "Opaque", *osi.TYPES):
        yield f"{part.name}: its datatype '{part.datatype}', which is not one of {', '.join(osi.TYPES)}."
    if isinstance(part, osi.Dataset):
        yield from _of_dataset(part)
    for key in ("datasets", "fields", "relationships", "metrics"):
        for inner, own in zip(getattr(part, key, ()), given.get(key, ()), strict=False):
            yield from losses(inner, own)


def _of_dataset(dataset: osi.Dataset) -> Iterator[str]:
    key = dataset.primary_key or next(iter(dataset.unique_keys), [])
    for other in dataset.unique_keys:
        if set(other) != set(key):
            yield f"{dataset.name}: its second key, {', '.join(other)}. An entity has one."
    if plain := [one.name for one in dataset.fields if one.synonyms and one.dimension is None]:
        yield f"{dataset.name}: the synonyms of {', '.join(plain)}, which are no dimensions."
