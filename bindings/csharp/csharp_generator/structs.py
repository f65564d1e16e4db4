"""Each C struct becomes one of the same layout. One with pointers also gets a managed twin."""

import math

from generator.api import STRUCTS, Struct, Value

from .names import (
    block,
    camel,
    comment,
    has_twin,
    is_for_host,
    is_plain,
    item_type,
    pascal,
    raw_type,
    to_managed,
    to_native,
    translate,
)

RAW_ONLY = {"ash_error", "ash_buffer", "ash_outlines"}
"""The safe layer has exceptions and arrays in their place."""


def array_type(field: Value) -> str:
    return f"{pascal(field.type.removesuffix('_t'))}Array{math.prod(field.array)}"


def write_array_type(field: Value) -> list[str]:
    """C#'s own fixed arrays hold only numbers, and need unsafe code to read."""
    item, length = item_type(field), math.prod(field.array)
    place = f"fixed ({item}* items = &first)"
    return [
        *comment("An array that lies within a struct."),
        *block(
            f"public unsafe struct {array_type(field)}",
            [
                f"private {item} first, {', '.join(f'item{i}' for i in range(1, length))};",
                f"public readonly int Length => {length};",
                *block(
                    f"public {item} this[int index]",
                    [
                        f"readonly get {{ {place} return items[Check.Index(index, Length)]; }}",
                        f"set {{ {place} items[Check.Index(index, Length)] = value; }}",
                    ],
                ),
            ],
        ),
    ]


def write_raw_field(field: Value) -> list[str]:
    """A bool or a string is a property, since as a field it would make .NET copy the struct."""
    name, store = pascal(field.name), "_" + camel(field.name)
    if field.kind == "bool":
        stored, kind = f"byte {store}", "bool"
        get, put = f"return {store} != 0;", f"{store} = value ? (byte)1 : (byte)0;"
    elif field.kind == "char" and field.array:
        stored, kind, size = f"fixed byte {store}[{field.array[0]}]", "string", field.array[0]
        get = f"fixed (byte* text = {store}) return Utf8.Read(text)!;"
        put = f'fixed (byte* text = {store}) Utf8.Write(value, text, {size}, "{name}");'
    else:
        kind = array_type(field) if field.array else raw_type(field)
        return [*comment(field.doc), f"public {kind} {name};"]
    accessors = f"{{ readonly get {{ {get} }} set {{ {put} }} }}"
    return [f"private {stored};", *comment(field.doc), f"public {kind} {name} {accessors}"]


def write_constructor(struct: Struct) -> list[str]:
    """For small structs, such as a region or a color."""
    if len(struct.fields) > 4 or any(each.kind != "number" for each in struct.fields):
        return []
    parameters = ", ".join(f"{item_type(each)} {camel(each.name)}" for each in struct.fields)
    body = [f"{pascal(each.name)} = {camel(each.name)};" for each in struct.fields]
    return block(f"public {pascal(struct.name)}({parameters})", body)


def roots(struct: Struct) -> set[str]:
    """The fields that its arrays take their sizes from."""
    return {size.partition(".")[0] for each in struct.fields for size in each.shape}


def context(struct: Struct) -> list[str]:
    """Those of them that are in the struct around this one. Each is named after its own type."""
    return sorted(roots(struct) - {each.name for each in struct.fields})


class Twin:
    def __init__(self, struct: Struct) -> None:
        self.struct = struct
        self.sizes = {each: f"raw.{pascal(each)}" for each in roots(struct)}
        self.sizes |= {each: each for each in context(struct)}
        self.declared: list[str] = []
        self.stores: list[str] = []
        self.loads: list[str] = []
        counts = {each.shape[0] for each in struct.fields if len(each.shape) == 1}
        for field in struct.fields:
            if not is_for_host(field) and field.name not in counts:
                self._add(field)

    def _add(self, field: Value) -> None:
        name, kind = pascal(field.name), item_type(field)
        outer = context(STRUCTS[field.type]) if has_twin(field) else []
        passed = [f"raw.{pascal(each)}" for each in outer]
        store, load = to_native(field, name, name, *passed), to_managed(field, f"raw.{name}")
        if outer:
            load = f"raw.{name}.ToManaged({', '.join(['call', *passed])})"
        if field.shape:
            sizes = ", ".join(translate(each, self.sizes) for each in field.shape)
            if len(field.shape) == 1:
                self.stores.append(f"raw.{pascal(field.shape[0])} = {name}?.Length ?? 0;")
            kind, load = f"{kind}[]?", f"Results.Copy(raw.{name}, {sizes})"
            store = f'call.Pin({name}, "{name}", {sizes})'
        elif field.role == "text":
            kind = "string?"
        elif field.kind == "object":
            load = f"raw.{name} == default ? null : new {kind}(raw.{name}, call.Owner)"
            kind += "?"
        elif field.array:
            kind = array_type(field)
        self.declared += [*comment(field.doc), f"public {kind} {name};"]
        self.stores.append(f"raw.{name} = {store};")
        self.loads.append(f"managed.{name} = {load};")

    def _parameters(self) -> str:
        return ", ".join(["Call call", *(f"ash_{each} {each}" for each in context(self.struct))])

    def members(self) -> list[str]:
        raw = self.struct.name
        body = [f"{raw} raw = default;", *self.stores, "return raw;"]
        head = f"internal readonly {raw} ToNative({self._parameters()})"
        return [*self.declared, *block(head, body)]

    def raw_members(self) -> list[str]:
        name = pascal(self.struct.name)
        body = ["var raw = this;", f"{name} managed = default;", *self.loads, "return managed;"]
        return block(f"internal readonly {name} ToManaged({self._parameters()})", body)


def write_struct(struct: Struct, methods: list[str]) -> tuple[list[str], list[str]]:
    """Its declarations in the safe layer and in the raw one."""
    fields = [line for each in struct.fields for line in write_raw_field(each)]

    def declare(name: str, body: list[str]) -> list[str]:
        return [*comment(struct.doc), *block(f"public unsafe struct {name}", body)]

    if is_plain(struct.name):
        return declare(pascal(struct.name), fields + write_constructor(struct) + methods), []
    if struct.name in RAW_ONLY or any(each.kind == "function" for each in struct.fields):
        return [], declare(struct.name, fields)
    twin = Twin(struct)
    safe = declare(pascal(struct.name), twin.members() + methods)
    return safe, declare(struct.name, fields + twin.raw_members())
