"""Config, the artifact store, plug-in lookup, errors, file reading and the LLM client."""
