"""A function's parameters as JSON Schema, and a client's arguments as that function's types."""

import datetime
import enum
import inspect
import types
import typing
from collections.abc import Callable
from typing import Any

JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array", dict: "object"}
TRUTH = {"true": True, "false": False, "1": True, "0": False, "yes": True, "no": False}


def resolved(function: Callable[..., Any], annotation: Any) -> Any:
    """Under `from __future__ import annotations`, an annotation is text."""
    if not isinstance(annotation, str):
        return annotation
    try:
        return eval(annotation, inspect.unwrap(function).__globals__)
    except NameError:
        return annotation


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    listed = inspect.signature(function).parameters.values()
    named = [item for item in listed if item.kind not in (item.VAR_POSITIONAL, item.VAR_KEYWORD)]
    return [item.replace(annotation=resolved(function, item.annotation)) for item in named]


def options_of(hint: Any) -> list[Any]:
    """The types that a hint allows, other than None."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        return options_of(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return [option for argument in arguments for option in options_of(argument)]
    return [] if hint is type(None) else [hint]


def choices_of(hint: Any) -> dict[Any, Any] | None:
    if typing.get_origin(hint) is typing.Literal:
        return {choice: choice for choice in typing.get_args(hint)}
    return {member.value: member for member in list[Any](hint)} if isinstance(hint, enum.EnumMeta) else None


def schema_of(hint: Any) -> dict[str, Any]:
    options = options_of(hint)
    if len(options) != 1:
        return {"anyOf": [schema_of(option) for option in options]}
    [option] = options
    if choices := choices_of(option):
        return {"type": JSON_TYPES.get(type(next(iter(choices))), "string"), "enum": list(choices)}
    if option is datetime.date:
        return {"type": "string", "format": "date"}
    if hasattr(option, "model_json_schema"):
        return option.model_json_schema()
    kind = typing.get_origin(option) or option
    items = {"items": schema_of((*typing.get_args(option), Any)[0])} if kind is list else {}
    return {"type": JSON_TYPES.get(kind, "string"), **items}


def input_schema(function: Callable[..., Any]) -> dict[str, Any]:
    properties, required = {}, []
    for item in parameters_of(function):
        schema = properties[item.name] = schema_of(item.annotation)
        for note in getattr(item.annotation, "__metadata__", ()):
            if description := note if isinstance(note, str) else getattr(note, "description", None):
                schema["description"] = description
        if item.default is item.empty:
            required.append(item.name)
        elif isinstance(item.default, str | int | float):
            schema["default"] = item.default
    return {"type": "object", "properties": properties, **({"required": required} if required else {})}


def convert(value: Any, hint: Any) -> Any:
    """Numbers may come as text. Nothing is rounded to make it fit."""
    options = options_of(hint)
    if type(value) in options:
        return value
    for option in options:
        try:
            return convert_to(value, option)
        except (ValueError, TypeError, KeyError, OverflowError):
            continue
    expected = [str(list(choices)) if (choices := choices_of(one)) else getattr(one, "__name__", "") for one in options]
    raise ValueError(f"expected {' or '.join(expected)}, and got {value!r}")


def convert_to(value: Any, hint: Any) -> Any:
    kind = typing.get_origin(hint) or hint
    if choices := choices_of(hint):
        return {str(key): choice for key, choice in choices.items()}[str(value)]
    if kind is bool:
        return TRUTH[str(value).lower()]
    if kind is int:
        return int(str(value).removesuffix(".0"))
    if kind is float:
        return float(str(value))
    if kind is datetime.date:
        return kind.fromisoformat(value)
    if hasattr(kind, "model_validate"):
        return kind.model_validate(value)
    if kind in JSON_TYPES and not isinstance(value, kind):
        raise TypeError
    item_hints = typing.get_args(hint)
    return [convert(item, item_hints[0]) for item in value] if kind is list and item_hints else value


def arguments_for(function: Callable[..., Any], given: dict[str, Any]) -> dict[str, Any]:
    """Unknown arguments are dropped, and null stands for the default."""
    arguments = {}
    for item in parameters_of(function):
        try:
            if given.get(item.name) is not None:
                arguments[item.name] = convert(given[item.name], item.annotation)
            elif item.default is item.empty:
                if type(None) not in typing.get_args(item.annotation):
                    raise ValueError("it is required")
                arguments[item.name] = None
        except ValueError as error:
            raise ValueError(f"{item.name}: {error}.") from None
    return arguments
