"""First models, from tables or from a run. Every node is a draft."""
