"""Settings for `assetmatch serve`."""

from typing import Annotated

from msgspec import Meta

from assetmatch.workspace.config.section import Section


class ServerSettings(Section, frozen=True):
    hosts: Annotated[
        tuple[str, ...],
        Meta(description="The server's names besides localhost, such as data.example.com."),
    ] = ()
    max_upload_bytes: Annotated[int, Meta(gt=0, description="The largest request with files.")] = 20_000_000
    max_waiting: Annotated[
        int, Meta(gt=0, description="The most requests in a queue. The next one gets 429.")
    ] = 64
