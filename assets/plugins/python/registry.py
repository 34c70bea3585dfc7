"""What a plugin's `register_tools` is given."""

import inspect
from collections.abc import Callable
from typing import Any

from mcp_server import DataToolOutput
from parameters import input_schema, resolved

Function = Callable[..., Any]


class Registry:
    def __init__(self) -> None:
        self.namespace = ""
        self.tools: dict[str, Function] = {}
        self.resources: dict[str, Function] = {}
        self.manifest: dict[str, Any] = {"info": {}, "tools": [], "resources": [], "faults": [], "yaml_folders": []}

    def tool(self) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            name = f"{self.namespace}_{function.__name__.removeprefix(f'{self.namespace}_')}"
            if resolved(function, inspect.signature(function).return_annotation) != DataToolOutput:
                self.skip(function, "Declare its result with `-> DataToolOutput`, imported from mcp_server.")
            elif name in self.tools:
                self.skip(function, "Another tool has that name. Rename one.")
            else:
                self.tools[name] = function
                listed = {"name": name, "description": inspect.getdoc(function) or ""}
                self.manifest["tools"].append(listed | {"input_schema": input_schema(function)})
            return function

        return register

    def resource(
        self,
        uri: str,
        *,
        name: str | None = None,
        description: str | None = None,
        mime_type: str | None = None,
        annotations: dict[str, Any] | None = None,
    ) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            whole = uri if "://" in uri else f"mcp://{self.namespace}/{uri.lstrip('/')}"
            self.resources[whole] = function
            listed = {"uri": whole, "name": name or function.__name__, "description": description or function.__doc__}
            self.manifest["resources"].append(present(listed | {"mime_type": mime_type, "annotations": annotations}))
            return function

        return register

    def set_plugin_info(
        self,
        description: str | None = None,
        sample_questions: list[str] | None = None,
        instructions: str | None = None,
    ) -> None:
        info = {"description": description, "sample_questions": sample_questions, "instructions": instructions}
        self.manifest["info"] = present(info)

    def skip(self, function: Function, reason: str) -> None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        place = {"file": code.co_filename, "line": code.co_firstlineno} if code else {}
        self.manifest["faults"].append({"message": f'The tool "{function.__name__}" was skipped. {reason}', **place})


def present(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
