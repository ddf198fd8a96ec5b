"""Settings for `assetmatch serve`."""

from pydantic import Field

from assetmatch.workspace.config.section import Section


class ServerSettings(Section):
    hosts: tuple[str, ...] = Field(
        (),
        description="The names that the server is reached by, besides localhost, such as data.example.com.",
    )
    max_upload_bytes: int = Field(20_000_000, gt=0, description="The largest request with files.")
    max_waiting: int = Field(64, gt=0, description="The most requests in a queue. The next one gets 429.")
