"""bindings/api.json as Python objects. docs/bindings.md explains each key."""

from __future__ import annotations

import json
import keyword
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any


@dataclass
class Value:
    """A field, a parameter or a result."""

    name: str
    type: str
    kind: str
    doc: str = ""
    const: bool = False
    pointer: int = 0
    array: list[int] = field(default_factory=list)
    role: str = ""
    direction: str = ""
    nullable: bool = False
    shape: list[str] = field(default_factory=list)
    stride: str = ""
    most: str = ""
    offset: list[int] = field(default_factory=list)


@dataclass
class Struct:
    name: str
    doc: str
    size: list[int]
    fields: list[Value]
    default: str = ""


@dataclass
class Function:
    name: str
    doc: str
    member: str
    result: Value
    parameters: list[Value]
    owner: str = ""
    static: bool = False
    fails: str = ""


def _known(kind: Any, entry: dict[str, Any]) -> dict[str, Any]:
    return {each.name: entry[each.name] for each in fields(kind) if each.name in entry}


def _convert(entry: dict[str, Any]) -> Any:
    if "c" in entry:
        name = "definition" if entry["name"] == "def" else entry["name"]
        name += "_" * keyword.iskeyword(name)
        return Value(**_known(Value, entry | {"name": name}))
    if "fields" in entry:
        return Struct(**_known(Struct, entry))
    return Function(**_known(Function, entry)) if "parameters" in entry else entry


_TEXT = (Path(__file__).parents[2] / "api.json").read_text(encoding="utf-8")
_API = json.loads(_TEXT, object_hook=_convert)

CONSTANTS: list[dict[str, Any]] = _API["constants"]
ENUMS: list[dict[str, Any]] = _API["enums"]
HANDLES: list[dict[str, str]] = _API["handles"]
OBJECTS: list[dict[str, str]] = _API["objects"]
ALIASES: dict[str, str] = {each["name"]: each["type"] for each in _API["aliases"]}
STRUCTS: dict[str, Struct] = {each.name: each for each in _API["structs"]}
FUNCTIONS: dict[str, Function] = {each.name: each for each in _API["functions"]}
