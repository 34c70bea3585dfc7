"""Stands in for the MCP SDK when a plugin does not install it."""
