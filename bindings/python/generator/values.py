"""The name, the codec and the type hint that Python has for each thing in C."""

import re
import textwrap
from dataclasses import replace

from . import choices
from .api import ALIASES, FUNCTIONS, STRUCTS, Value


class UnsupportedError(Exception):
    """The generator has no rule for a declaration."""


def short(name: str) -> str:
    return name.removeprefix("ash_").removeprefix("ASH_")


def pascal(name: str) -> str:
    return short(name).title().replace("_", "")


def class_of(name: str) -> str:
    return "ashfall." * (name in choices.LAYERED) + pascal(name)


def indent(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def docstring(*paragraphs: str) -> list[str]:
    """Its lines, with C's names as Python has them."""
    lines = [line for each in paragraphs if each for line in [*_wrap(each), ""]][:-1]
    return ['"""' + lines[0], *lines[1:], '"""'] if lines else []


def _wrap(text: str) -> list[str]:
    def rename(match: re.Match[str]) -> str:
        name = match[0]
        if name in FUNCTIONS:
            return f"`{member_name(name)}`"
        return short(name) if name.isupper() else pascal(name)

    text = re.sub(r"Start from ash_default_\w+(, so that[^.]*)?\.", "", text)
    text = re.sub(r"\b(ash|ASH)_\w+", rename, text).replace("NULL", "None")
    text = text.replace("\\", "\\\\").replace('"""', "'''")
    return [line for each in text.splitlines() for line in textwrap.wrap(each, 88)]


def member_name(name: str) -> str:
    """ash_body_create is create_body, ash_world_get_stats is stats, and ash_body_get is info."""
    member = re.sub(r"(\w+)_create$", r"create_\1", FUNCTIONS[name].member).removeprefix("get_")
    return {"get": "info", "def": "definition"}.get(member, member)


def is_for_host(value: Value) -> bool:
    """Whether it holds a C callback, which Python leaves zeroed."""
    if value.kind == "struct":
        return any(each.kind == "function" for each in STRUCTS[value.type].fields)
    return value.role == "opaque"


def number_type(name: str) -> str:
    """As ctypes and NumPy call it."""
    name = ALIASES.get(name, name)
    names = {"int": "int32", "void": "uint8", "size_t": name, "unsigned int": "uint32"}
    return names.get(name, name.removesuffix("_t"))


def codec(value: Value) -> str:
    """Of one item, whether or not it is behind a pointer."""
    if value.role == "text":
        return "c_optional_text" if value.nullable else "c_text"
    if value.kind == "object":
        made = f"c_{'const_' * value.const}{short(value.type)}"
        return f"Nullable({made})" if value.nullable else made
    if value.kind in ("char", "function") or value.pointer > 1:
        raise UnsupportedError(value.name)
    if value.kind in ("number", "void") and value.type not in ALIASES:
        return f"c_{number_type(value.type)}"
    return f"c_{short(value.type)}"


def _channels(value: Value) -> list[Value]:
    """The fields of a struct such as a color, if all have one type and can be an array's axis."""
    members = STRUCTS[value.type].fields if value.kind == "struct" else []
    return members if len({each.type for each in members}) == 1 else []


def array_codec(value: Value, shape: list[str] | None = None) -> str:
    channels = _channels(value)
    item, axis = (channels[0], (len(channels),)) if channels else (value, ())
    return f"Array({codec(item)}, {axis}, {tuple(shape or ())})"


def item_of(value: Value) -> Value:
    return replace(value, role="", nullable=False, pointer=0, array=value.array[1:])


def hint(value: Value, given: bool) -> str:
    """`given` is for what the caller passes, which may take more forms than a result does."""
    made = _hint(value, given)
    return (
        f"{made} | None"
        if value.nullable or (value.kind == "handle" and not value.pointer)
        else made
    )


def _hint(value: Value, given: bool) -> str:
    if value.role == "text" or (value.kind == "char" and value.role != "array"):
        return "str | os.PathLike[str]" if given and re.search("path|folder", value.name) else "str"
    if value.array:
        return f"{'Sequence' if given else 'list'}[{hint(item_of(value), given)}]"
    if value.role == "array":
        item = (_channels(value) or [value])[0]
        dtype = "void" if item.kind == "struct" else number_type(item.type)
        dtype = {"float": "float32", "double": "float64"}.get(dtype, dtype)
        return "ArrayLike" if given else f"NDArray[np.{dtype}]"
    if value.type == "ash_material":
        return "int | str" if given else "int"
    if value.kind in ("number", "bool"):
        return {"float": "float", "double": "float", "bool": "bool"}.get(value.type, "int")
    if value.kind == "object":
        return class_of(value.type)
    return pascal(value.type) + {"struct": "Like", "handle": " | int"}.get(value.kind, "") * given
