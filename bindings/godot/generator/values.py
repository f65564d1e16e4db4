"""How the values in api.json appear in Godot, and the C tables that describe them."""

import re
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

# Runs of numbers that become one vector or rectangle. The first that fits is taken.
GROUPS = [
    ("rect", ["x", "y", "width", "height"]),
    ("rect", ["left", "top", "width", "height"]),
    ("position", ["x", "y"]),
    ("other_position", ["other_x", "other_y"]),
    ("velocity", ["vx", "vy"]),
    ("offset", ["dx", "dy"]),
    ("size", ["width", "height"]),
]

# A default function gets zeros for its arguments, except for these.
DEFAULT_ARGUMENTS = {"world": "call->world", "phases": "ASH_MATCH_MATTER"}

PACKED = {
    "ash_material": "PackedInt32Array",
    "float": "PackedFloat32Array",
    "vector2": "PackedVector2Array",
    "int64_t": "PackedInt64Array",
    "uint64_t": "PackedInt64Array",
    "uint8_t": "PackedByteArray",
    "ash_color": "PackedByteArray",
    "ash_stored_cell": "PackedByteArray",
}


@dataclass
class Type:
    """A gd_type: its name in C, what GDScript calls it, and the rest of its initializer."""

    name: str
    script: str
    kind: str
    c: str
    extra: str = ""
    members: list["Member"] = field(default_factory=list)

    @property
    def address(self) -> str:
        return f"&type_{self.name}"

    @property
    def variant(self) -> str:
        return variant_of(self.script)


@dataclass
class Member:
    """A parameter or a key, which stands for one or more of C's."""

    name: str
    type: Type
    parts: list[Json]


def variant_of(script: str) -> str:
    if script in ("Variant", "void"):
        return "GD(NIL)"
    if is_class(script):
        return "GD(OBJECT)"
    return f"GD({re.sub('(?<=.)(?=[A-Z])', '_', script).upper()})"


def is_class(script: str) -> bool:
    return script.startswith("Ash") or script == "Image"


def class_of(name: str) -> str:
    return name.title().replace("_", "")


def product(shape: list[str]) -> str:
    """C for the number of items in an array. It neither overflows nor divides by zero."""
    sides = [re.sub(r"^\(*", r"\g<0>(int64_t)", side) for side in shape]
    sides = [re.sub(r"/ (\w+)", r"/ (\1 > 0 ? \1 : 1)", side) for side in sides]
    return f"gd_product((int64_t[]){{{', '.join(sides)}}}, {len(sides)})"


class Types:
    """Every type that has been asked for, each after those that it refers to."""

    def __init__(self, api: Json) -> None:
        self.structs = {struct["name"]: struct for struct in api["structs"]}
        self.functions = {function["name"]: function for function in api["functions"]}
        self.known: dict[str, Type] = {}
        self.code: list[str] = []
        self.add(Type("bool", "bool", "BOOL", "bool"))
        self.add(Type("float", "float", "FLOAT", "float"))
        self.add(Type("text", "String", "TEXT", "char *"))
        self.add(Type("ash_material", "int", "MATERIAL", "ash_material"))
        self.add(Type("ash_color", "Color", "COLOR", "ash_color"))
        self.add(Type("ash_file_reader", "Callable", "READER", "ash_file_reader"))
        self.known["ash_flow"] = self.add(Type("vector2", "Vector2", "VECTOR2", "float[2]"))
        self.known["ash_vertex"] = self.add(Type("vector2i", "Vector2i", "VECTOR2I", "int[2]"))
        self.known["ash_region"] = self.add(Type("rect2i", "Rect2i", "RECT2I", "int[4]"))
        byte = self.add(Type("uint8_t", "int", "INTEGER", "uint8_t"))
        self.known["void"] = self.known["char"] = byte
        item = f".item = {byte.address}"
        self.add(Type("ash_buffer", "PackedByteArray", "BUFFER", "ash_buffer", item))
        self.array(self.known["vector2"])
        for name in (entry["name"] for entry in api["objects"]):
            self.code.append(f"static void destroy_{name}(void *it) {{ {name}_destroy(it); }}")
            extra = f'.class_name = "{class_of(name)}", .destroy = destroy_{name}'
            self.add(Type(name, class_of(name), "OBJECT", "void *", extra))

    def add(self, new: Type) -> Type:
        if new.name not in self.known:
            self.known[new.name] = new
            self.code.append(
                f"const gd_type type_{new.name} = {{.kind = KIND_{new.kind}, "
                f".size = sizeof({new.c}), .variant = {new.variant}, {new.extra}}};"
            )
        return self.known[new.name]

    def array(self, item: Type) -> Type:
        script = PACKED.get(item.name, "Array")
        extra = f".item = {item.address}"
        return self.add(Type(f"{item.name}_array", script, "ARRAY", "void *", extra, item.members))

    def item(self, value: Json) -> Type:
        """The type of one item, without the pointer or the array."""
        name = "uint64_t" if value["kind"] == "handle" else value["type"]
        if value.get("role") == "text" or value.get("pointer", 0) > 1:
            return self.known["text"]
        if name in self.known:
            return self.known[name]
        if value["kind"] == "struct":
            return self.struct(self.structs[name])
        if name == "double":
            raise ValueError(f"{value['name']} is a double, which has no conversion")
        signed = ".is_signed = true" if name.startswith("int") else ""
        return self.add(Type(name, "int", "INTEGER", name, signed))

    def of(self, value: Json) -> Type:
        found = self.item(value)
        for size in reversed(value.get("array", [])):
            name, c = f"{found.name}_{size}", f"char[{size} * sizeof({found.c})]"
            if value["kind"] == "char":
                return self.add(Type(f"chars_{size}", "String", "CHARS", c))
            extra = f".item = {found.address}"
            found = self.add(Type(name, "Array", "FIXED", c, extra, found.members))
        return self.array(found) if "shape" in value else found

    def members(self, values: list[Json]) -> list[Member]:
        found = []
        while values:
            found.append(self.first_member(values))
            values = values[len(found[-1].parts) :]
        return found

    def first_member(self, values: list[Json]) -> Member:
        first = values[0]
        stem = first["name"].removesuffix("_x")
        for name, names in [*GROUPS, (stem, [f"{stem}_x", f"{stem}_y"])]:
            parts = values[: len(names)]
            if [(part["name"], part["c"]) for part in parts] != [(n, first["c"]) for n in names]:
                continue
            kinds = {("float", 2): "vector2", ("int", 2): "vector2i", ("int", 4): "rect2i"}
            if kind := kinds.get((first["c"], len(names))):
                return Member(name, self.known[kind], parts)
        return Member(first["name"], self.of(first), [first])

    def is_hook(self, value: Json) -> bool:
        """Whether it is a C callback, such as an allocator, which scripts cannot give."""
        if value["type"] in self.known or value["kind"] != "struct":
            return value.get("role") == "opaque"
        return all(map(self.is_hook, self.structs[value["type"]]["fields"]))

    def defaults(self, name: str) -> str | None:
        """C for a struct's defaults: its own, or those that it has as a part of a definition."""
        if maker := self.structs[name].get("default"):
            arguments = [
                DEFAULT_ARGUMENTS.get(parameter["name"], f"({parameter['c']}){{0}}")
                for parameter in self.functions[maker]["parameters"]
            ]
            return f"{maker}({', '.join(arguments)})"
        for owner in self.structs.values():
            for part in owner["fields"] if "default" in owner else []:
                if part["c"] == name and owner["name"].endswith("_def"):
                    return f"{self.defaults(owner['name'])}.{part['name']}"
        return None

    def struct(self, struct: Json) -> Type:
        name = struct["name"]
        counts = [f["shape"][0] for f in struct["fields"] if len(f.get("shape", [])) == 1]
        shown = [f for f in struct["fields"] if not self.is_hook(f) and f["name"] not in counts]
        members = self.members(shown)
        rows = "".join(self.field_row(name, member) for member in members)
        self.code.append(f"static gd_field fields_{name}[] = {{{rows}{{0}}}};")
        self.code.append(f'_Static_assert({len(members)} <= MAX_FIELDS, "{name} is too large");')
        extra = f".fields = fields_{name}"
        if defaults := self.defaults(name):
            self.code.append(
                f"static void default_{name}(const gd_call *call, void *to) "
                f"{{ (void)call; *({name} *)to = {defaults}; }}"
            )
            extra += f", .set_defaults = default_{name}"
        return self.add(Type(name, "Dictionary", "STRUCT", name, extra, members))

    def sizer(self, name: str, side: str) -> str:
        """Declares the struct that has an array's size: its own, or the only one around that."""
        if any(f["name"] == side.split(".")[0] for f in self.structs[name]["fields"]):
            return f"const {name} *owner = it"
        [(outer, part)] = [
            (struct["name"], f["name"])
            for struct in self.structs.values()
            for f in struct["fields"]
            if f["type"] == name
        ]
        return (
            f"const {outer} *owner = (const void *)((const char *)it - offsetof({outer}, {part}))"
        )

    def field_row(self, owner: str, member: Member) -> str:
        first = member.parts[0]
        row = f'.name = "{member.name}", .offset = offsetof({owner}, {first["name"]})'
        row += f", .type = {member.type.address}"
        if shape := first.get("shape"):
            suffix = f"{owner}_{member.name}"
            length = product([f"owner->{side}" for side in shape])
            self.code.append(
                f"static int64_t length_{suffix}(const void *it) "
                f"{{ {self.sizer(owner, shape[0])}; return {length}; }}"
            )
            row += f", .length = length_{suffix}"
            if len(shape) == 1:
                self.code.append(
                    f"static void set_length_{suffix}(void *it, int length) "
                    f"{{ (({owner} *)it)->{shape[0]} = length; }}"
                )
                row += f", .set_length = set_length_{suffix}"
        return f"\n    {{{row}}},"
