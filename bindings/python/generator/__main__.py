"""python -m generator MODULE [LAYOUT]: writes the binding, and C that checks its structs."""

import sys
from pathlib import Path

from . import choices
from .api import ALIASES, CONSTANTS, ENUMS, FUNCTIONS, HANDLES, OBJECTS, STRUCTS, Function
from .methods import Method, write_prototype
from .structs import write_struct
from .values import class_of, docstring, indent, member_name, number_type, pascal, short

INTEGERS = ["size_t", *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))]


def members_of(owner: str) -> list[Function]:
    """An object's `destroy` is its `close`."""
    is_object = any(each["name"] == owner for each in OBJECTS)
    return [
        each
        for each in FUNCTIONS.values()
        if each.owner == owner
        and not choices.LEFT_OUT.fullmatch(each.name)
        and not (is_object and each.member == "destroy")
    ]


def write_methods(owner: str) -> list[str]:
    return [line for each in members_of(owner) for line in Method(each).lines()]


def write_types() -> list[str]:
    lines = [f"c_{each} = Integer(ctypes.c_{each})" for each in INTEGERS]
    lines += [
        f"c_{short(each)} = c_{number_type(each)}" for each in ALIASES if each != "ash_material"
    ]
    for each in CONSTANTS:
        lines += [f"{short(each['name'])} = {each['value']}", *docstring(each["doc"])]
    for enum in ENUMS:
        numbers = {each["word"]: each["value"] for each in enum["values"]}
        words = "\n".join(
            f"{each['word']}: {each['doc']}" for each in enum["values"] if each["doc"]
        )
        lines += [f"{pascal(enum['name'])}: TypeAlias = Literal{list(numbers)}"]
        lines += [*docstring(enum["doc"], words), f"c_{short(enum['name'])} = Enum({numbers})"]
    for name in (each["name"] for each in HANDLES):
        lines += [f"c_{short(name)} = HandleOf(lambda: {pascal(name)})"]
    for name in (each["name"] for each in OBJECTS):
        lines += [f"c_{short(name)} = ObjectOf(lambda: {class_of(name)}, True)"]
        lines += [f"c_const_{short(name)} = ObjectOf(lambda: {class_of(name)}, False)"]
    return lines + [line for each in STRUCTS.values() for line in write_struct(each)]


def write_classes() -> list[str]:
    lines = []
    for name in (each["name"] for each in HANDLES):
        exists = [
            "@property",
            "def exists(self) -> bool:",
            "    with Call(self.world) as call:",
            '        number = c_uint64.to_c(self.id, call, "id")',
            f"        return bool(lib.{name}_get(call.use(self.world), number).handle)",
        ]
        lines += [f"class {pascal(name)}(Handle):", *indent(exists + write_methods(name))]
    for each in OBJECTS:
        body = [*docstring(each["doc"]), f"_destroy = lib.{each['name']}_destroy"]
        lines += [f"class {pascal(each['name'])}(Object):"]
        lines += indent(body + write_methods(each["name"]))
    return lines


def public_names() -> list[str]:
    classes = [each["name"] for each in ENUMS + HANDLES + OBJECTS]
    return [
        *(short(each["name"]) for each in CONSTANTS),
        *(pascal(each) for each in classes if each not in choices.LAYERED),
        *(pascal(each) + form for each in STRUCTS for form in ("", "Options", "Like")),
        *(member_name(each.name) for each in members_of("")),
    ]


def write_module() -> list[str]:
    return [
        Path(__file__).with_name("prelude.py.in").read_text(encoding="utf-8"),
        f"__all__ = {public_names()}",
        *write_types(),
        *map(write_prototype, FUNCTIONS.values()),
        *write_classes(),
        *write_methods(""),
    ]


def write_layout() -> list[str]:
    """With a stale api.json the package would corrupt memory, so this stops its build."""
    lines = [
        '#include "ashfall/ashfall.h"',
        "#define CHECK(bytes, narrow, wide) _Static_assert(bytes == (sizeof(void *) == 4 ? \\",
        '    narrow : wide), "bindings/api.json is stale. Run ./ashfall.sh api")',
    ]
    for name, struct in STRUCTS.items():
        lines.append(f"CHECK(sizeof({name}), {struct.size[0]}, {struct.size[1]});")
        for field in struct.fields:
            narrow, wide = field.offset
            lines.append(f"CHECK(offsetof({name}, {field.name.rstrip('_')}), {narrow}, {wide});")
    return lines


for path, write in zip(sys.argv[1:], (write_module, write_layout), strict=False):
    Path(path).write_text("\n".join(write()) + "\n", encoding="utf-8")
