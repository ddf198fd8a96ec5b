from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A part of the config. An unknown key is an error, and nothing can change a value once loaded."""

    model_config = ConfigDict(extra="forbid", frozen=True)
