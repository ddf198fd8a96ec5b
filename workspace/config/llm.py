"""Settings for an OpenAI-compatible LLM."""

from typing import Annotated

from msgspec import Meta

from assetmatch.workspace.config.section import Section


class LlmSettings(Section, frozen=True):
    base_url: Annotated[
        str, Meta(description="The server's address. While it is empty, no LLM is called.")
    ] = ""
    model: Annotated[str, Meta(description="The model's name on that server.")] = ""
    api_key_env: Annotated[
        str, Meta(description="The name of the environment variable that holds the key.")
    ] = "ASSETMATCH_LLM_KEY"
    timeout: Annotated[
        float, Meta(gt=0, le=3600, description="Seconds to wait for a reply, on each try.")
    ] = 60
    retries: Annotated[
        int, Meta(ge=0, le=5, description="More tries after a timeout, a 429 or a server error.")
    ] = 2
    max_tokens: Annotated[
        int, Meta(ge=1, description="The longest reply. One that is cut off is not used.")
    ] = 2048
    max_fields: Annotated[
        int, Meta(ge=1, description="How many of a table's fields the LLM judge is shown.")
    ] = 40
