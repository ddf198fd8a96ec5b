"""Settings for an OpenAI-compatible LLM."""

from pydantic import Field

from assetmatch.workspace.config.section import Section


class LlmSettings(Section):
    base_url: str = Field("", description="The server's address. While it is empty, no LLM is called.")
    model: str = Field("", description="The model's name on that server.")
