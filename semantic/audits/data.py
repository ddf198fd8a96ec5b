"""A release's rows in its warehouse, and what can be wrong with them."""

from msgspec import Struct

from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.engines import Warehouse
from assetmatch.semantic.ontology.nodes import Entity, Named, reference
from assetmatch.semantic.release import Fragments, Release

ALIAS = "t"


class Fault(Struct, frozen=True):
    rule: str
    message: str
    node: Named
    key: str
    """Of the node's YAML."""
    blocks: bool = True
    """Whether a number would be wrong. If not, it is only worth a look."""

    def __str__(self) -> str:
        return f"{reference(self.node)}: {self.message}"


class Data(Struct, frozen=True):
    release: Release
    sql: Fragments
    dialect: Dialect
    warehouse: Warehouse

    def entity(self, code: str) -> Entity:
        return next(one for one in self.release.entities if one.code == code)

    def table(self, entity: str) -> str:
        return f"{self.sql.tables[entity]} AS {ALIAS}"

    def template(self, entity: str, code: str) -> str:
        """A field's SQL, in which `{entity}` stands for its table."""
        return self.sql.fields[f"{entity}.{code.lower()}"]

    def field(self, entity: str, code: str) -> str:
        """A field's SQL over `table`."""
        return self.template(entity, code).format_map({entity: ALIAS})

    def entities_in(self, sql: str) -> list[Entity]:
        """Those whose tables a checked SELECT reads."""
        return [one for one in self.release.entities if self.sql.tables[one.code] in sql]

    def has_rows(self, sql: str) -> bool:
        return self.warehouse.has_rows(sql)
