"""Each C function becomes a method, or a function of the module, by the roles of its parameters.

In the code that this writes, the C value of a parameter `x` is in the variable `x_c`.
"""

import re
from dataclasses import replace

from . import choices
from .api import FUNCTIONS, STRUCTS, Function, Value
from .structs import field_hint, visible_fields
from .values import (
    array_codec,
    codec,
    docstring,
    hint,
    indent,
    is_for_host,
    item_of,
    member_name,
    short,
)


def translate(expression: str) -> str:
    """From a C expression of the parameters. C itself refuses a divisor below 1."""
    expression = re.sub(r"(?<![.\w])(?!ash_)[a-z]\w*", r"\g<0>_c", expression.replace("->", "."))
    expression = re.sub(r"/ (\w+)", r"// max(\1, 1)", expression)
    return re.sub(r"\bash_", "lib.ash_", expression).replace("NULL", "None")


def sizes_of(array: Value) -> str:
    return f"({', '.join(map(translate, array.shape))},)"


class Method:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.is_constructor = function.static and function.member == "create"
        self.is_bound = bool(function.owner) and not function.static
        self.name = "_" * (function.name in choices.PRIVATE) + member_name(function.name)

        self.positional: list[tuple[str, str | None]] = []
        """The annotated name of each parameter, and its default."""
        self.keywords: list[str] = []
        self.notes: dict[str, list[str]] = {}
        """The keywords that each comment is about."""
        self.before: list[str] = []
        self.sized: list[str] = []
        """The lines that need every other argument to be ready."""
        self.after: list[str] = []
        self.arguments: dict[str, str] = {}
        """What is passed for a parameter, if not its variable."""
        self.results: list[tuple[str, str]] = []
        """The expression and the hint of each."""
        self.has_plain_result = (
            function.result.kind != "void" and function.result.type != "ash_status"
        )

        inputs = [each for each in function.parameters if each.direction == "in"]
        self.measured = {size for each in inputs for size in each.shape if size.isidentifier()}
        """The parameters that are read off the shape of an array."""
        for value in self._receive(function.parameters):
            self._add(value)
        self._add_result(function.result)

    def _receive(self, parameters: list[Value]) -> list[Value]:
        """Takes the parameters that `self` stands for, and returns the rest."""
        self.owner = "None"
        if not self.is_bound:
            return parameters
        first, *rest = parameters
        self.owner = "self" if first.type == self.function.owner else "self.world"
        self.before.append(f"{first.name}_c = call.use({self.owner}, {not first.const})")
        if self.owner == "self":
            return rest
        self.before.append(f'{rest[0].name}_c = c_uint64.to_c(self.id, call, "id")')
        return rest[1:]

    def _add(self, value: Value) -> None:
        if value.role in ("size", "stride") or value.name in self.measured:
            return
        if is_for_host(value):
            self.arguments[value.name] = "None"
        elif value.role in ("error", "count"):
            self.before.append(f"{value.name}_c = {codec(value)}.ctype()")
        elif value.role == "list":
            self._add_list(value)
        elif value.role == "array":
            (self._add_input_array if value.const else self._add_output_array)(value)
        elif value.role == "one" and not value.const:
            self._add_output(value)
        elif value.name in choices.SPREAD and self.function.name not in choices.WHOLE:
            self._spread(value)
        else:
            self._add_input(value, self.function)

    def _declare(self, value: Value, function: Function, given: str = "") -> str | None:
        """Adds a positional parameter, and returns its default."""
        default = choices.DEFAULTS.get(f"{function.name}.{value.name}")
        default = "None" if value.nullable else default
        given = given or hint(replace(value, nullable=default == "None"), True)
        self.positional.append((f"{value.name}: {given}", default))
        return default

    def _add_input(self, value: Value, function: Function) -> None:
        default = self._declare(value, function)
        name, start = value.name, self._default_start(value)
        converted = f'{codec(value)}.to_c({name}, call, "{name}"{start and ", " + start})'
        if default == "None" and value.kind == "struct":
            empty = "None" if value.pointer else f"{codec(value)}.ctype()"
            converted = f"{empty} if {name} is None else {converted}"
        self.before.append(f"{value.name}_c = {converted}")

    def _default_start(self, value: Value) -> str:
        """The call that gives a struct's defaults, if it needs nothing from the caller."""
        if value.kind != "struct" or not STRUCTS[value.type].default:
            return ""
        maker = FUNCTIONS[STRUCTS[value.type].default]
        given = [choices.DEFAULTS.get(f"{maker.name}.{each.name}", "") for each in maker.parameters]
        return f"lib.{maker.name}({', '.join(given)})" if all(given) else ""

    def _spread(self, value: Value) -> None:
        """The parameters of a struct's default function come first, and its fields are keywords."""
        struct, name = STRUCTS[value.type], self.function.name
        start, taken = choices.STARTS.get(name), []
        if self.function.member == "tune":
            owner = self.function.owner
            start = f"{owner}_get(world, {short(owner)}).traits"
        if not start and struct.default:
            maker = FUNCTIONS[struct.default]
            taken = [each.name for each in maker.parameters]
            for each in maker.parameters:
                if each.kind != "object":
                    self._add_input(each, maker)
            start = f"{maker.name}({', '.join(taken)})"

        fields = visible_fields(struct)
        names = [each.name for each in fields]
        given = []
        for field in fields[names.index(choices.ONLY_FROM.get(name, names[0])) :]:
            if field.name in taken or f"{name}.{field.name}" in choices.FIXED:
                continue
            declared = (
                f"{field.name}: {field_hint(struct, field, True).removesuffix(' | None')} | None"
            )
            if self.is_constructor and field.name in ("width", "height"):
                self.positional.append((declared, "None"))
            else:
                self.keywords.append(f"{declared} = None")
            given.append(f'"{field.name}": {field.name}')
            self.notes.setdefault(field.doc, []).append(field.name)
        self.before.append(
            f"{value.name}_c = {codec(value)}.to_c({{{', '.join(given)}}}, call, "
            f'"{value.name}", {translate(start) if start else None})'
        )

    def _add_input_array(self, value: Value) -> None:
        name = value.name
        if value.kind in ("char", "void") and value.pointer == 1:
            self._declare(value, self.function, "str | bytes")
            self.before.append(f'{name}_c = c_content.to_c({name}, call, "{name}")')
            self.before.append(f"{value.shape[0]}_c = len({name}_c)")
            return
        self._declare(value, self.function)
        taken = f'{name}_as.take({name}, call, "{name}", {len(value.shape)})'
        self.before.append(f"{name}_as = {array_codec(value)}")
        self.before.append(f"{name}_c = {f'None if {name} is None else ' * value.nullable}{taken}")
        for axis, size in enumerate(value.shape):
            if size in self.measured:
                length = f"0 if {name}_c is None else {name}_c.shape[{axis}]"
                self.before.append(f'{size}_c = c_int32.to_c({length}, call, "{size}")')
        self.sized.append(f'{name}_as.check({name}_c, {sizes_of(value)}, "{name}")')
        self._pass_array(value)

    def _add_output_array(self, value: Value) -> None:
        name, sizes = value.name, sizes_of(value)
        kind = hint(replace(value, nullable=False), False)
        self.before.append(f"{name}_as = {array_codec(value)}")
        made = f"{name}_as.new({sizes})"
        if value.direction == "inout":
            self._declare(value, self.function, kind)
            made = f'{name}_as.target({name}, {sizes}, "{name}", {bool(value.stride)})'
        elif name == "counts":
            self.results.append((f"by_name({self.owner}, counts_c)", "Counter[str]"))
            # The result is then the sum of the counts.
            self.has_plain_result &= self.function.fails != "negative"
        elif self.function.name not in choices.ONLY_RESULT:
            self.results.append((f"{name}_c", kind))
            if not value.nullable:
                self.keywords.append(f"out: {kind} | None = None")
                self.notes["An array to write to, in place of a new one."] = ["out"]
                target = f'{name}_as.target(out, {sizes}, "out", {bool(value.stride)})'
                made = f"{made} if out is None else {target}"
        self.sized.append(f"{name}_c = {made}")
        self._pass_array(value)

    def _pass_array(self, value: Value) -> None:
        self.arguments[value.name] = f"address_of({value.name}_c)"
        if value.stride:
            self.arguments[value.stride] = f"{value.name}_as.stride({value.name}_c)"

    def _add_output(self, value: Value) -> None:
        name, carrier = value.name, codec(value)
        if value.direction == "out":
            self.before.append(f"{name}_c = {carrier}.ctype()")
        elif value.kind == "struct":
            self._declare(value, self.function, hint(value, False))
            self.before.append(f'{name}_c = {carrier}.to_c({name}, call, "{name}")')
            self.after.append(f"{carrier}.update({name}, {name}_c, call)")
            return
        else:
            self._declare(value, self.function)
            self.before.append(
                f'{name}_c = {carrier}.ctype({carrier}.to_c({name}, call, "{name}"))'
            )
        if value.type == "ash_buffer":
            self.results.append((f"take_bytes({name}_c)", "bytes"))
        else:
            raw = f"{name}_c" + ".value" * (value.kind != "struct")
            self.results.append((f"{carrier}.from_c({raw}, call)", hint(value, False)))

    def _add_list(self, value: Value) -> None:
        name, capacity = value.name, value.shape[0]
        has_count = any(each.role == "count" for each in self.function.parameters)
        count = "count_c.value" if has_count else "result"
        self.has_plain_result &= has_count
        measure = self._call({name: "None", capacity: "0"})
        length = short(value.most) or f"max({measure}, 0)" + " + 1" * (value.kind == "char")
        self.sized.append(f"{capacity}_c = {length}")
        if value.kind == "char":
            self.sized.append(f"{name}_c = ctypes.create_string_buffer({capacity}_c)")
            self.results.append((f"c_text.from_c({name}_c.value, call)", "str"))
        else:
            self.sized.append(f"{name}_c = ({codec(value)}.ctype * {capacity}_c)()")
            self._return_list(value, f"{name}_c[:{count}]")

    def _return_list(self, value: Value, items: str) -> None:
        item = hint(item_of(value), False).removesuffix(" | None")
        made = f"[{codec(value)}.from_c(each, call) for each in {items}]"
        self.results.append((made, f"list[{item}]"))

    def _add_result(self, value: Value) -> None:
        fails = self.function.fails
        if fails == "error":
            self.after.insert(0, f"report({self.function.parameters[-1].name}_c)")
        elif fails == "status":
            self.after.insert(0, f'check(result, "{self.name.lstrip("_")}")')
        elif fails == "negative":
            self.after.insert(0, f'check_count(result, "{self.name}")')
        if self.function.member == "get":
            self.after.append("check_exists(self, result.handle)")

        if self.is_constructor:
            self.after.append("self._own(result)")
        elif value.role == "array":
            self._return_list(value, "result[:count_c.value]")
        elif self.has_plain_result:
            # A name that is looked up by a number is NULL if there is no such thing.
            value = replace(value, nullable=value.role == "text" and self.name.endswith("name"))
            kind = hint(value, False).removesuffix(" | None" * (fails == "error"))
            self.results.insert(0, (f"{codec(value)}.from_c(result, call)", kind))

    def _call(self, changes: dict[str, str]) -> str:
        given = self.arguments | changes
        arguments = [given.get(each.name, f"{each.name}_c") for each in self.function.parameters]
        return f"lib.{self.function.name}({', '.join(arguments)})"

    def _parameters(self) -> list[str]:
        """Only the last positional ones can keep their defaults."""
        required = max((i for i, each in enumerate(self.positional) if not each[1]), default=-1)
        declared = [
            each if index <= required else f"{each} = {default}"
            for index, (each, default) in enumerate(self.positional)
        ]
        receiver = ["self"] * (self.is_bound or self.is_constructor)
        return receiver + declared + ["*"] * bool(self.keywords) + self.keywords

    def _decorators(self) -> list[str]:
        function = self.function
        if function.static and not self.is_constructor:
            return ["@staticmethod"]
        only_reads = self.is_bound and function.parameters[0].const and not function.fails
        is_small = not any(each.shape or each.direction == "out" for each in function.parameters)
        is_property = only_reads and is_small and not self.positional and not function.result.shape
        return ["@property"] * is_property

    def lines(self) -> list[str]:
        name = "__init__" if self.is_constructor else self.name
        hints = [kind for _, kind in self.results] or ["None"]
        returns = hints[0] if len(hints) == 1 else f"tuple[{', '.join(hints)}]"
        body = [*self.before, *self.sized, f"result = {self._call({})}", *self.after]
        if self.results:
            body += [f"returned: {returns} = {', '.join(each for each, _ in self.results)}"]
            body += ["return returned"]
        notes = [f"{', '.join(names)}: {note}" for note, names in self.notes.items() if note]
        doc = docstring(self.function.doc, "\n".join(notes))
        return [
            *self._decorators(),
            f"def {name}({', '.join(self._parameters())}) -> {returns}:",
            *indent([*doc, f"with Call({self.owner}) as call:", *indent(body)]),
        ]


def write_prototype(function: Function) -> str:
    """Tells ctypes a function's types."""

    def ctype(value: Value, is_result: bool = False) -> str:
        if value.role in ("one", "error", "count") or (value.shape and is_result):
            return f"ctypes.POINTER({codec(value)}.ctype)"
        if value.pointer and value.role != "text":
            return "ctypes.c_void_p"
        return "None" if value.kind == "void" else f"{codec(value)}.ctype"

    parameters = ", ".join(map(ctype, function.parameters))
    return f"declare(lib.{function.name}, {ctype(function.result, True)}, [{parameters}])"
