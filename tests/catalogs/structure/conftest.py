import pytest

from assetmatch.catalogs.structure.corrections import read_corrections
from assetmatch.catalogs.structure.structures import Structures
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config.inputs import InputSettings


@pytest.fixture(scope="session")
def shipped_segmenter():
    return Segmenter(load_vocabulary())


@pytest.fixture
def structures(desk, shipped_segmenter):
    """From tables written as `name (columns)`, parted by semicolons."""

    def read(tables, joins=(), corrections=None):
        script = "".join(f"CREATE TABLE {table};\n" for table in tables.split(";") if table.strip())
        catalog = list(desk.sql(script).tables.values())
        amendments = []
        if corrections is not None:
            path, ids = desk.write("structure.yaml", corrections), [table.id for table in catalog]
            amendments = read_corrections(path, InputSettings(), ids, catalog.__getitem__)
        found = Structures.of_tables(catalog, shipped_segmenter, joins, amendments)
        return {table.id: found.of(table.id) for table in catalog}

    return read


@pytest.fixture
def links(structures):
    """Every link of the catalog, as `table.column>target.column`, with ? after a guess."""

    def read(*arguments, **options):
        return {
            f"{id}.{','.join(link.columns)}>{link.target}.{','.join(link.target_columns)}"
            + ("" if link.evidence.is_sure else "?")
            for id, structure in structures(*arguments, **options).items()
            for link in structure.links
        }

    return read
