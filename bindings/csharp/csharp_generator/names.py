"""What C's names, types and comments are in C#."""

import html
import re

from generator.api import STRUCTS, Value

RENAMED = {"ash_path": "FoundPath"}
"""It would clash with System.IO.Path."""

NUMBERS = {
    "char": "byte",
    "size_t": "nuint",
    "uint8_t": "byte",
    "int16_t": "short",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
}
"""The others have the same name."""


def pascal(name: str) -> str:
    words = name.lower().removeprefix("ash_").split("_")
    return RENAMED.get(name, "".join(word.capitalize() for word in words))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def is_for_host(value: Value) -> bool:
    """Whether it holds a C callback, which only the raw layer offers."""
    if value.kind == "struct":
        return any(each.kind == "function" for each in STRUCTS[value.type].fields)
    return value.role == "opaque"


def is_plain(name: str) -> bool:
    """Whether both layers can share a struct. One with pointers has a managed twin instead."""
    return name != "ash_error" and not any(
        each.pointer or has_twin(each) for each in STRUCTS[name].fields
    )


def has_twin(value: Value) -> bool:
    return value.kind == "struct" and not is_plain(value.type)


def item_type(value: Value) -> str:
    """In the safe layer, without pointers and array sizes."""
    if value.type.startswith("ash_"):
        return pascal(value.type)
    return "byte" if value.kind == "void" and value.pointer else NUMBERS.get(value.type, value.type)


def raw_item_type(value: Value) -> str:
    return value.type if has_twin(value) else item_type(value)


def raw_type(value: Value) -> str:
    if value.kind == "object" or value.role == "opaque":
        return "IntPtr"
    return raw_item_type(value) + "*" * value.pointer


def to_native(value: Value, managed: str, name: str, *context: str) -> str:
    """Converts one value, within a Call."""
    if value.role == "text":
        return f'call.Text({managed}, "{name}")'
    if value.kind == "object":
        return f"call.Use({managed}, {'false' if value.const else 'true'})"
    return f"{managed}.ToNative({', '.join(['call', *context])})" if has_twin(value) else managed


def to_managed(value: Value, native: str) -> str:
    if value.role == "text":
        return f"Utf8.Read({native})"
    return f"{native}.ToManaged(call)" if has_twin(value) else native


def translate(expression: str, variables: dict[str, str]) -> str:
    """From one of an array's sizes. It is worked out in 64 bits, where it cannot overflow."""
    expression = re.sub(r"(?<![.>\w])[a-z]\w*", lambda m: variables.get(m[0], m[0]), expression)
    expression = re.sub(r"(?:\.|->)([a-z]\w*)", lambda m: "." + pascal(m[1]), expression)
    expression = re.sub(r"/ (\w+)", r"/ Math.Max(\1, 1)", expression)  # C refuses a lower one.
    expression = re.sub(r"\bash_", "C.ash_", expression).replace("NULL", "null")
    return re.sub(r"^\(*", r"\g<0>(long)", expression)


def comment(text: str) -> list[str]:
    return [f"/// <summary>{html.escape(' '.join(text.split()))}</summary>"] if text else []


def block(head: str, body: list[str]) -> list[str]:
    return [head, "{", *("    " + line for line in body), "}"]
