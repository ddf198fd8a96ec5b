"""REST, MCP and the web page, over the same calls as the command line."""
