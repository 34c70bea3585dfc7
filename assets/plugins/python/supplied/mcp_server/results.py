"""Results that keep the contract."""

from collections.abc import Sequence
from typing import Any

from mcp.types import CallToolResult, TextContent

Sources = str | Sequence[str] | None


def text_result(
    text: str,
    source_url: Sources = "",
    table: list[list[Any]] | None = None,
    charts: list[dict[str, Any]] | None = None,
    force: str | None = None,
    *,
    source: Sources = None,
) -> CallToolResult:
    cited = source_url or source or []
    parts = {"table": table, "charts": charts or None, "force": force or None}
    content: dict[str, Any] = {"sources": [cited] if isinstance(cited, str) else list(cited)}
    content |= {key: part for key, part in parts.items() if part is not None}
    return CallToolResult(content=[TextContent(type="text", text=text)], structuredContent=content)


def force_result(text: str, source_url: Sources = "", *, source: Sources = None) -> CallToolResult:
    """A text that the user must see as written."""
    return text_result(text, source_url, force=text, source=source)
