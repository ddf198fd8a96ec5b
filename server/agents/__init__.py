"""MCP: the tools that AI agents call."""
