"""The Python API: one function a use case."""
