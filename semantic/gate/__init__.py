"""The publish gate: red blocks a release, and yellow warns."""
