"""A database URL. It holds credentials, so its text is never shown or stored."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from assetmatch.workspace.errors import BadInput

_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}
_FORM = (
    "Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for each @ in a name or a password."
)


@dataclass(frozen=True)
class Address:
    url: URL = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Address":
        try:
            url = make_url(text)
        except (ArgumentError, ValueError):
            raise BadInput("bad_url", f"A source is no file, and cannot be read as a URL. {_FORM}") from None
        address = cls(url.set(drivername=_DRIVERS.get(url.drivername, url.drivername)))
        # Part of the password would be taken for the host, and sent to the name server.
        if not address.is_file and (text.count("@") > 1 or re.search(r"\?\w+=.*@", text)):
            raise BadInput("bad_url", f"The {address.kind} URL has an @ out of place. {_FORM}")
        return address

    @property
    def kind(self) -> str:
        return self.url.get_backend_name()

    @property
    def is_file(self) -> bool:
        return self.kind in ("sqlite", "duckdb")

    def __str__(self) -> str:
        if self.is_file:
            return self.url.database or self.kind
        port = f":{self.url.port}" if self.url.port else ""
        place = f"{self.url.host or ''}{port}/{self.url.database or ''}"
        return f"{self.kind}://{re.split('[;&=]', place)[0]}"

    def explain(self, error: Exception) -> str:
        """The first line of a driver's message, without any credential that it repeats."""
        message = str(getattr(error, "orig", None) or error)
        options = [value for values in self.url.normalized_query.values() for value in values]
        for secret in sorted(
            filter(None, (self.url.password, self.url.username, *options)), key=len, reverse=True
        ):
            for spelling in (secret, quote(secret, safe="")):
                message = re.sub(rf"(?<![^\W_]){re.escape(spelling)}(?![^\W_])", "***", message)
        return message.strip().partition("\n")[0].rstrip(".")
