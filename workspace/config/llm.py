"""Settings for an OpenAI-compatible LLM."""

from pydantic import Field

from assetmatch.workspace.config.section import Section


class LlmSettings(Section):
    base_url: str = Field("", description="The server's address. While it is empty, no LLM is called.")
    model: str = Field("", description="The model's name on that server.")
    api_key_env: str = Field(
        "ASSETMATCH_LLM_KEY", description="The name of the environment variable that holds the key."
    )
    timeout: float = Field(60, gt=0, le=3600, description="Seconds to wait for a reply, on each try.")
    retries: int = Field(2, ge=0, le=5, description="More tries after a timeout, a 429 or a server error.")
    max_tokens: int = Field(2048, ge=1, description="The longest reply. One that is cut off is not used.")
    max_fields: int = Field(40, ge=1, description="How many of a table's fields the LLM judge is shown.")
