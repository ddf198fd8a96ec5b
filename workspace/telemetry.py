"""Turning off what libraries would report to their makers. Importing any part of assetmatch does it."""

import os
import sys

# In the environment, so that child processes have them too.
_SWITCHES = (
    # Else importing onnxruntime makes a device id, and a queue of events that it sends to Microsoft.
    "ORT_DISABLE_TELEMETRY",
    # For huggingface_hub, hf_xet and transformers, which describe the machine's software with each download.
    "HF_HUB_DISABLE_TELEMETRY",
    # Else transformers asks a public service to convert any model that has no safetensors file.
    "DISABLE_SAFETENSORS_CONVERSION",
)


def turn_off() -> None:
    """Imports no library. One that the host program has imported has read its switch, and is told again."""
    os.environ.update(dict.fromkeys(_SWITCHES, "1"))
    if onnxruntime := sys.modules.get("onnxruntime"):
        onnxruntime.disable_telemetry_events()
    if hub_settings := sys.modules.get("huggingface_hub.constants"):
        vars(hub_settings)["HF_HUB_DISABLE_TELEMETRY"] = True
