"""What a Python plugin imports. Cifra supplies it, in the shape that plugins for okfn/mcp-server expect."""

from typing import Annotated

from mcp.types import CallToolResult

#: A tool declares the result contract with `-> DataToolOutput`.
DataToolOutput = Annotated[CallToolResult, "sources, and optionally table, charts and force"]
