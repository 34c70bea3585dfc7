"""The SDK's result types, as far as plugins use them."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(kw_only=True)
class TextContent:
    text: str
    type: str = "text"


@dataclass(kw_only=True)
class CallToolResult:
    content: list[Any] = field(default_factory=list)
    structuredContent: dict[str, Any] | None = None
    isError: bool = False
