"""A Godot method for each C function: its signature, and the C that converts its values."""

from dataclasses import dataclass, field

from values import Json, Member, Type, Types, class_of, product


@dataclass
class Parameter:
    name: str
    script: str
    optional: bool = False
    type: Type | None = None


@dataclass
class Method:
    owner: str
    name: str
    doc: str
    run: str
    is_static: bool = False
    parameters: list[Parameter] = field(default_factory=list)
    gives: str = "NOTHING"
    result: str = "void"
    results: list[tuple[str, Type]] = field(default_factory=list)
    code: str = ""


def written_by_hand(types: Types, objects: list[str]) -> dict[str, Method]:
    """By the C function that each takes the place of, if there is one."""
    view = Parameter("view", "Dictionary", type=types.known["ash_view"])
    rest = [Parameter("tolerance", "float")]
    rest += [Parameter("filter", "Dictionary", True, types.known["ash_filter"])]
    outlines = types.functions["ash_world_outlines"]["doc"]
    outlines += " Each loop is a PackedVector2Array, which runs clockwise unless it is a hole."
    exists = "False once it is destroyed, and for one that came from `new()`."
    return {
        f"{name}_exists": Method(
            class_of(name), "exists", exists, "gd_exists", False, [], "VALUE", "bool"
        )
        for name in objects
    } | {
        "last_error": Method(
            "Ash", "last_error", "The message of the last call that failed on this thread.",
            "gd_last_error", True, [], "VALUE", "String",
        ),
        "paint_image": Method(
            "AshWorld", "paint_image",
            "As ash_world_paint, into an image of the picture's size in FORMAT_RGBA8.",
            "gd_paint_image", False, [view, Parameter("image", "Image")], "STATUS", "int",
        ),
        "ash_world_outlines": Method(
            "AshWorld", "outlines", outlines,
            "gd_outlines", False, [Parameter("region", "Rect2i"), *rest], "VALUE", "Array",
        ),
    }  # fmt: skip


def method_of(function: Json, types: Types, objects: list[str]) -> Method:
    """It belongs to the class of its first parameter, or to that of what it makes, or to Ash."""
    parameters = function["parameters"]
    has_self = bool(parameters) and parameters[0]["kind"] == "object"
    owner = parameters[0]["type"] if has_self else function.get("owner", "ash")
    name = function["name"].removeprefix(f"{owner}_").removeprefix("ash_")
    method = Method(
        class_of(owner), name, function["doc"], f"call_{function['name']}", not has_self
    )
    if owner in objects and name == "destroy":
        method.doc = "Frees it now, and not when the last reference goes. Later calls then fail."
        method.run = "gd_destroy_self"
    else:
        Converter(function, types, method).write()
    return method


class Converter:
    """Writes the C function that stands between a method and the library."""

    def __init__(self, function: Json, types: Types, method: Method) -> None:
        self.function, self.types, self.method = function, types, method
        self.scalars: list[str] = []  # These are read first, since the arrays' sizes need them.
        self.arrays: list[str] = []
        self.after: list[str] = []
        self.outputs: list[tuple[str, Type, str]] = []
        self.passed = {value["name"]: value["name"] for value in function["parameters"]}
        self.list: Json | None = None

    def write(self) -> None:
        values = self.function["parameters"]
        if not self.method.is_static:
            self.take_self(values[0])
            values = values[1:]
        for member in self.types.members(self.without_hidden(values)):
            self.take(member)
        lines = [*self.scalars, "if (call->status) return;", *self.arrays]
        lines += ["if (call->status) return;"] if self.arrays else []
        lines += [*self.invoke(), *self.after, *self.give()]
        body = "".join(f"    {line}\n" for line in lines)
        self.method.code = f"static void {self.method.run}(gd_call *call) {{\n{body}}}\n"

    def without_hidden(self, values: list[Json]) -> list[Json]:
        shown = []
        for value in values:
            name, role = value["name"], value.get("role")
            if role == "error":
                self.passed[name] = "&call->error"
            elif role in ("size", "stride", "count"):
                self.scalars.append(f"{value['type']} {name} = 0;")
                self.passed[name] = f"&{name}" if role == "count" else name
            elif self.types.is_hook(value):
                self.passed[name] = "NULL"
            else:
                shown.append(value)
        return shown

    def take_self(self, value: Json) -> None:
        changes = "false" if value.get("const") else "true"
        self.scalars.append(f"{value['c']}{value['name']} = gd_claim(call, call->self, {changes});")
        if value["type"] in ("ash_world", "ash_materials"):
            self.scalars.append(f"call->{value['type'].removeprefix('ash_')} = {value['name']};")

    def declare(self, member: Member, script: str | None = None) -> int:
        """Adds a parameter, and returns its index."""
        optional = bool(member.parts[0].get("nullable"))
        script = script or ("Variant" if member.type.kind == "MATERIAL" else member.type.script)
        self.method.parameters.append(Parameter(member.name, script, optional, member.type))
        return len(self.method.parameters) - 1

    def take(self, member: Member) -> None:
        value, name, address = member.parts[0], member.name, member.type.address
        if "shape" in value:
            self.take_array(member)
        elif value.get("role") == "one":
            self.take_pointer(member)
        elif len(member.parts) > 1:
            self.scalars.append(f"{value['c']} {name}_parts[{len(member.parts)}];")
            self.scalars.append(
                f"gd_argument(call, {self.declare(member)}, {address}, {name}_parts);"
            )
            for index, part in enumerate(member.parts):
                self.scalars.append(f"{part['c']} {part['name']} = {name}_parts[{index}];")
        elif value.get("role") == "text" and name == "path":
            self.scalars.append(
                f"const char *path = gd_path_argument(call, {self.declare(member)});"
            )
        else:
            index = self.declare(member)
            guard = f"if (gd_given(call, {index})) " if value.get("nullable") else ""
            self.scalars.append(f"{value['c']} {name} = {{0}};")
            self.scalars.append(f"{guard}gd_argument(call, {index}, {address}, &{name});")

    def take_pointer(self, member: Member) -> None:
        value, name, address = member.parts[0], member.name, member.type.address
        self.scalars.append(f"{value['type']} {name}_value = {{0}}, *{name} = &{name}_value;")
        direction = value["direction"]
        if direction != "out":
            index = self.declare(member)
            if value.get("nullable"):
                self.scalars.append(f"if (!gd_given(call, {index})) {name} = NULL;")
            self.scalars.append(f"if ({name}) gd_argument(call, {index}, {address}, {name});")
        if direction == "inout" and member.type.kind == "STRUCT":
            self.scalars.append(f"const {value['type']} {name}_before = {name}_value;")
            self.after.append(
                f"gd_update(call, call->arguments[{index}], {address}, &{name}_before, {name});"
            )
            self.method.doc += f" It changes `{name}` in place."
        elif direction != "in":
            self.outputs.append((name, member.type, f"gd_result(call, {address}, {name})"))

    def take_array(self, member: Member) -> None:
        value, name, address = member.parts[0], member.name, member.type.address
        sizes = [p["name"] for p in self.function["parameters"] if p.get("role") == "size"]
        self.arrays.append(f"void *{name} = NULL;")
        if value["role"] == "list":
            self.list = value
            return
        if value["shape"][0] in sizes:
            index = self.declare(member, "Variant")
            self.arrays += [
                f"int64_t {name}_length;",
                f"{name} = gd_list_argument(call, {index}, {address}, &{name}_length);",
                f"{value['shape'][0]} = {name}_length;",
            ]
            return
        self.arrays.append(f"const int64_t {name}_length = {product(value['shape'])};")
        for stride in (p for p in self.function["parameters"] if p.get("role") == "stride"):
            self.arrays.append(f"{stride['name']} = {product(value['shape'][1:])};")
        allocate = f"{name} = gd_allocate(call, {name}_length, ({address})->item->size);"
        items = f"{address}, {name}, {name}_length"
        if value["direction"] == "out" and not value.get("nullable"):
            self.arrays.append(allocate)
            self.outputs.append((name, member.type, f"gd_array_result(call, {items})"))
            return
        index = self.declare(member, "Variant")
        tests = [f"gd_given(call, {index})"] if value.get("nullable") else []
        if value["direction"] != "in":
            tests.append(f"gd_expect(call, {index}, {member.type.variant})")
            self.after.append(f"if ({name}) gd_fill(call, call->arguments[{index}], {items});")
            self.method.doc += f" Here `{name}` is a {member.type.script}, which the call fills."
        read = f"{name} = gd_array_argument(call, {index}, {address}, {name}_length);"
        guard = f"if ({' && '.join(tests)}) " if tests else ""
        self.arrays.append(guard + (allocate if value["direction"] == "out" else read))

    def invoke(self) -> list[str]:
        result, fails = self.function["result"], self.function.get("fails")
        call = f"{self.function['name']}({', '.join(self.passed.values())})"
        lines = self.make_room(self.list, call) if self.list else []
        if result["c"] == "void":
            return [*lines, f"{call};"]
        lines.append(f"{result['c']} result = {call};")
        if result["type"] == "ash_status":
            self.method.gives = "STATUS"
            return [*lines, "if (gd_failed(call, result)) return;"]
        if fails == "error":
            lines.append("if (gd_failed(call, call->error.status)) return;")
        if fails == "negative":
            lines.append("if (result < 0 && gd_failed(call, ASH_ERROR_ARGUMENT)) return;")
        if self.list:
            return [*lines, "(void)result;"]
        self.output_result(result)
        return lines

    def output_result(self, result: Json) -> None:
        kind = self.types.of(result)
        value = f"gd_result(call, {kind.address}, &result)"
        if "shape" in result:
            value = f"gd_array_result(call, {kind.address}, result, {product(result['shape'])})"
        elif result["kind"] == "object" and not result.get("const"):
            value = f"gd_new_object({kind.address}, result, NULL)"
        self.outputs.insert(0, ("result", kind, value))

    def make_room(self, value: Json, call: str) -> list[str]:
        """A list is asked for twice, first for its length, unless that has a known bound."""
        name, capacity, kind = value["name"], value["shape"][0], self.types.of(value)
        counts = [p["name"] for p in self.function["parameters"] if p.get("role") == "count"]
        items = f"gd_array_result(call, {kind.address}, {name}, {(counts or ['result'])[0]})"
        if value["kind"] == "char":
            self.outputs.append((name, self.types.known["text"], f"gd_text({name})"))
        else:
            self.outputs.append((name, kind, items))
        self.method.doc += f" Here it returns all of `{name}`, and takes no `{capacity}`."
        return [
            f"{capacity} = {value.get('most', f'{call} + 1')};",
            f"{name} = gd_allocate(call, {capacity}, sizeof({value['type']}));",
            "if (call->status) return;",
        ]

    def give(self) -> list[str]:
        method = self.method
        method.results = [(name, kind) for name, kind, _ in self.outputs]
        if not self.outputs:
            method.result = "int" if method.gives == "STATUS" else "void"
            return []
        if len(self.outputs) > 1:
            method.gives, method.result = "VALUE", "Dictionary"
            return [f'gd_add_result(call, "{name}", {value});' for name, _, value in self.outputs]
        _, kind, value = self.outputs[0]
        counts = self.function.get("fails") == "negative" and kind.script == "int"
        method.gives, method.result = "COUNT" if counts else "VALUE", kind.script
        return [f"call->result = {value};"]
