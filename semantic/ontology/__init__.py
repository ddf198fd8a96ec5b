"""The YAML files under `models/`: their shapes, reading and writing them, and approvals."""
