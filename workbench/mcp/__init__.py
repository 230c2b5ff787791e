"""The MCP server: an outside agent's tools, each a few lines over the API."""
