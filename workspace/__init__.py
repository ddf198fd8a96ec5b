"""Config, the artifact store, plug-in lookup, errors, file reading and the LLM client."""

from assetmatch.workspace import telemetry

# `assetmatch` is a namespace with no code of its own, so each of its other packages imports this one first.
telemetry.turn_off()
