"""Runs one Python plugin. Requests come on standard input and replies go to standard output, one JSON object a line."""

import asyncio
import base64
import dataclasses
import decimal
import importlib
import importlib.metadata
import inspect
import json
import math
import os
import pkgutil
import queue
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE / "supplied")]
sys.path.append(str(HERE / "fallback"))

from parameters import arguments_for  # noqa: E402
from registry import Registry  # noqa: E402

# A plugin may well have modules of these names.
del sys.path[0], sys.modules["parameters"], sys.modules["registry"]

registry = Registry()
loop = asyncio.new_event_loop()


def finished(result: Any) -> Any:
    return loop.run_until_complete(result) if inspect.isawaitable(result) else result


def load() -> dict[str, Any]:
    points = [point for group in ("mcp_server", "mcp_ckan") for point in importlib.metadata.entry_points(group=group)]
    for point in {point.value: point for point in points}.values():
        registry.namespace = point.module.replace(".", "_")
        registry.manifest.setdefault("name", registry.namespace)
        finished(point.load()(registry))
        if register_resources := getattr(importlib.import_module(point.module), "register_resources", None):
            finished(register_resources(registry))
    for module in pkgutil.iter_modules():
        if module.ispkg and module.name.startswith(("mcp_server_", "mcp_ckan_")):
            registry.manifest.setdefault("name", module.name)
            registry.manifest["yaml_folders"].append(str(Path(getattr(module.module_finder, "path", ""), module.name)))
    if "name" not in registry.manifest:
        raise LookupError('It has no entry point. In pyproject.toml, add [project.entry-points."mcp_server"].')
    return registry.manifest


def call(name: str, given: dict[str, Any]) -> dict[str, Any]:
    function = registry.tools[name]
    try:
        arguments = arguments_for(function, given)
    except ValueError as error:
        return {"invalid": str(error)}
    result = plain(finished(function(**arguments)))
    if not isinstance(result, dict) or "content" not in result:
        return {"output": result}
    text = "\n".join(block["text"] for block in result["content"] if "text" in block)
    if result.get("isError"):
        raise RuntimeError(text)
    return {"output": {**(result.get("structuredContent") or {}), "text": text}}


def read(uri: str) -> dict[str, str]:
    content = finished(registry.resources[uri]())
    return {"blob": base64.b64encode(content).decode()} if isinstance(content, bytes) else {"text": str(content)}


def plain(value: Any) -> Any:
    """As JSON that loses no digit. It knows pandas' and NumPy's values without importing them."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return value if abs(value) < 2**53 else str(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [plain(item) for item in value]
    if isinstance(value, decimal.Decimal):
        return f"{value:f}"
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if dataclasses.is_dataclass(value):
        return plain(vars(value))
    if hasattr(value, "model_dump"):
        return plain(value.model_dump(by_alias=True))
    converter = getattr(value, "isoformat", None) or getattr(value, "tolist", None)
    return plain(converter()) if converter else str(value)


def described(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((str(HERE), sys.base_prefix, "<"))]
    place = f" (at {own[-1].filename}:{own[-1].lineno})" if own else ""
    return "".join(traceback.format_exception_only(error)).strip() + place


def main() -> None:
    # The plugin gets neither end of the conversation: it reads nothing, and what it prints goes to stderr.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        """On a thread of its own, so that a tool that hangs does not outlive Cifra."""
        for line in requests:
            waiting.put(line)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while request := json.loads(waiting.get()):
        method, name = request["method"], request["name"]
        try:
            result = load() if method == "load" else call(name, request["input"]) if method == "call" else read(name)
            reply = {"result": plain(result)}
        except Exception as error:
            reply = {"error": described(error)}
        print(json.dumps({"id": request["id"], **reply}), file=replies, flush=True)


main()
