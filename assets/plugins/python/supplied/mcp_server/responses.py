"""An older name of `mcp_server.results`."""

from mcp_server.results import force_result, text_result

__all__ = ["force_result", "text_result"]
