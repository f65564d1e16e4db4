"""Each struct becomes a dataclass, a typed dict of its fields, and a codec."""

from dataclasses import replace

from . import choices
from .api import Struct, Value
from .values import array_codec, codec, docstring, hint, indent, is_for_host, item_of, pascal, short


def _count_of(struct: Struct, array: Value) -> str:
    """The field that holds an array's length, if there is one."""
    if len(array.shape) == 1:
        return array.shape[0]
    names = ("count", f"{array.name.removesuffix('s')}_count") if array.array else ()
    return next((each.name for each in struct.fields if each.name in names), "")


def visible_fields(struct: Struct) -> list[Value]:
    counts = {_count_of(struct, each) for each in struct.fields}
    return [
        replace(each, nullable=each.pointer > 0)
        for each in struct.fields
        if each.name not in counts
        and not is_for_host(each)
        and not (each.shape and each.kind == "char")
    ]


def field_hint(struct: Struct, field: Value, given: bool) -> str:
    keys = choices.KEYED.get(f"{struct.name}.{field.name}")
    return f"dict[{pascal(keys)}, {hint(item_of(field), given)}]" if keys else hint(field, given)


def _fixed_codec(field: Value, count: str = "") -> str:
    if not field.array:
        return codec(field)
    if field.kind == "char" and len(field.array) == 1:
        return f"Chars({field.array[0]})"
    return f"Fixed({_fixed_codec(item_of(field))}, {field.array[0]}, {count!r})"


def _field_codec(struct: Struct, field: Value) -> str:
    shown = next((each for each in visible_fields(struct) if each.name == field.name), None)
    if shown is None:
        return f"Hidden({'ctypes.c_void_p' if field.pointer else codec(field) + '.ctype'})"
    if keys := choices.KEYED.get(f"{struct.name}.{field.name}"):
        return f"Keyed({codec(field)}, c_{short(keys)})"
    if field.shape:
        return array_codec(field, field.shape)
    return _fixed_codec(shown, _count_of(struct, field))


def write_struct(struct: Struct) -> list[str]:
    name, fields = pascal(struct.name), visible_fields(struct)
    record = docstring(struct.doc)
    for field in fields:
        record += [f"{field.name}: {field_hint(struct, field, False)}", *docstring(field.doc)]
    options = [f"{each.name}: {field_hint(struct, each, True)}" for each in fields]
    codecs = [f'"{each.name}": {_field_codec(struct, each)},' for each in struct.fields]
    return [
        "@dataclass",
        f"class {name}:",
        *indent(record or ["pass"]),
        f"class {name}Options(TypedDict, total=False):",
        *indent(options or ["pass"]),
        f"{name}Like: TypeAlias = {name} | {name}Options | tuple[Any, ...]",
        f"c_{short(struct.name)} = Struct({name}, {{",
        *indent(codecs),
        "})",
    ]
