"""Each C function becomes a raw import, and a safe method by the roles of its parameters."""

import re

from generator.api import STRUCTS, Function, Value

from .names import (
    block,
    camel,
    comment,
    is_for_host,
    item_type,
    pascal,
    raw_item_type,
    raw_type,
    to_managed,
    to_native,
    translate,
)

LEFT_OUT = re.compile(
    r"ash_((simd|phase|event_kind|cause|activity)_name|status_text|buffer_free|suggest"
    r"|world_outlines)"
)
"""Enums have names already, and World.cs writes its own outlines."""


def write_import(function: Function) -> list[str]:
    byte = "MarshalAs(UnmanagedType.U1)"
    parameters = ", ".join(
        f"[{byte}] " * (each.kind == "bool") + f"{raw_type(each)} {camel(each.name)}"
        for each in function.parameters
    )
    return [
        *comment(function.doc),
        '[DllImport("ashfall", CallingConvention = CallingConvention.Cdecl)]',
        *[f"[return: {byte}]"] * (function.result.kind == "bool"),
        f"public static extern {raw_type(function.result)} {function.name}({parameters});",
    ]


class Method:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.defaults = next((s.name for s in STRUCTS.values() if s.default == function.name), "")
        """The struct that it is the constructor of."""
        self.is_constructor = bool(self.defaults) or function.member == "create"
        self.is_bound = bool(function.owner) and not function.static and not self.defaults

        self.declared: list[tuple[str, str]] = []
        """Each parameter, and its default."""
        self.last: list[tuple[str, str]] = []
        self.before: list[str] = []
        self.checks: list[str] = []
        """The lines that need every argument to be ready."""
        self.pins: list[str] = []
        self.after: list[str] = []
        self.variables: dict[str, str] = {}
        """What holds each C parameter."""
        self.arguments: dict[str, str] = {}
        """What is passed for it, if not that variable."""
        self.result: tuple[str, str] | None = None
        """The type and the expression."""

        outputs = [
            each
            for each in function.parameters
            if each.direction == "out" and each.role in ("one", "count")
        ]
        is_silent = function.result.type in ("void", "ash_status")
        self.returned = outputs[0] if is_silent and len(outputs) == 1 else None
        for value in function.parameters:
            self._add(value)
        self._add_result(function.result)

    @property
    def home(self) -> str:
        """The C type that it is a member of; empty for the class Engine."""
        if self.is_bound:
            return self.function.parameters[0].type
        made = self.returned or self.function.result
        return self.function.owner * self.function.static or made.type * (made.kind == "struct")

    def _add(self, value: Value) -> None:
        name = camel(value.name)
        if value.name in self.arguments:  # An array has set its size or stride.
            return
        self.variables[value.name] = f"{name}C"
        if is_for_host(value):
            self.arguments[value.name] = "null"
        elif value.role == "list" and value.kind == "char":
            self._add_text_output(value, name)
        elif value.shape:
            (self._add_text if value.kind == "char" else self._add_span)(value, name)
        elif value.direction in ("out", "inout"):
            self._add_output(value, name)
        elif self.is_bound and value is self.function.parameters[0]:
            self.before.append(f"var {name}C = {to_native(value, 'this', name)};")
        else:
            self._add_input(value, name)

    def _add_input(self, value: Value, name: str) -> None:
        kind = "string" if value.role == "text" else item_type(value)
        self.declared.append((f"{kind}{'?' * value.nullable} {name}", "null" * value.nullable))
        native = to_native(value, name, name)
        if value.kind == "struct" and value.nullable:
            native = f"{name} == null ? default : {to_native(value, name + '.Value', name)}"
            self.arguments[value.name] = f"{name} == null ? null : &{name}C"
        elif value.kind == "struct" and value.pointer:
            self.arguments[value.name] = f"&{name}C"
        elif value.pointer and not value.nullable:
            self.before.append(f'Check.NotNull({name}, "{name}");')
        self.before.append(f"var {name}C = {native};")

    def _add_text(self, value: Value, name: str) -> None:
        self.declared.append((f"string {name}", ""))
        self.before.append(f'Check.NotNull({name}, "{name}");')
        self.before.append(f'var {name}C = call.Text({name}, "{name}");')
        self.arguments[value.shape[0]] = f"(nuint)Encoding.UTF8.GetByteCount({name})"

    def _add_text_output(self, value: Value, name: str) -> None:
        measure = self._call({value.name: "null", value.shape[0]: "0"})
        self.before.append(f"var {name}Size = {measure} + 1;")
        self.before.append(f"var {name}C = call.Allocate((int){name}Size);")
        self.arguments[value.shape[0]] = f"{name}Size"
        self.result = ("string", f"Utf8.Read({name}C)!")

    def _add_span(self, value: Value, name: str) -> None:
        item = item_type(value)
        is_optional = value.nullable and value.role == "array"
        span = f"{'ReadOnly' * value.const}Span<{item}> {name}"
        self.declared.append((span, "default" * is_optional))
        self.pins.append(f"fixed ({item}* {name}C = {name})")
        size = {each.name: each for each in self.function.parameters}.get(value.shape[0])
        if size and size.role == "size":
            self.arguments[size.name] = f"({raw_type(size)}){name}.Length"
            return
        variables = {each.name: camel(each.name) + "C" for each in self.function.parameters}
        sizes = ", ".join(translate(each, variables) for each in value.shape)
        check = f'Check.Size({name}.Length, "{name}", {sizes})'
        if value.stride:
            self.last.append((f"int {value.stride}", "0"))
            check = f'{value.stride} = Check.Rows({name}.Length, {value.stride}, "{name}", {sizes})'
            self.arguments[value.stride] = f"(nuint){value.stride}"
        if is_optional:
            self.arguments[value.name] = f"{name}.IsEmpty ? null : {name}C"
        self.checks.append(f"if (!{name}.IsEmpty) " * is_optional + f"{check};")

    def _add_output(self, value: Value, name: str) -> None:
        kind, managed = item_type(value), to_managed(value, f"{name}C")
        if value.type == "ash_buffer":
            kind, managed = "byte[]", f"Results.Take({name}C)"
        is_read = value.direction == "inout"
        start = to_native(value, name, name) if is_read else "default"
        self.before.append(f"{raw_item_type(value)} {name}C = {start};")
        self.arguments[value.name] = f"&{name}C"
        if value is self.returned:
            self.result = (kind, managed)
        elif value.role == "one":
            self.declared.append((f"{'ref' if is_read else 'out'} {kind} {name}", ""))
            self.after.append(f"{name} = {managed};")

    def _add_result(self, value: Value) -> None:
        checks = {
            "error": "Check.Error(&errorC);",
            "status": f'Check.Status(result, "{self._name()}");',
            "negative": f'Check.Count(result, "{self._name()}");',
        }
        if self.function.fails:
            self.after.insert(0, checks[self.function.fails])
        kind, managed = item_type(value), to_managed(value, "result")
        if self.is_constructor:
            self.after.append(f"this = {managed};" if self.defaults else "SetHandle(result);")
        elif value.role == "array":
            self.result = (f"{kind}[]", f"Results.Copy(result, countC) ?? Array.Empty<{kind}>()")
        elif value.role == "text":
            # A name that is looked up by a number is NULL if there is no such thing.
            may_lack = self.function.name.endswith("name")
            self.result = ("string?", managed) if may_lack else ("string", f"{managed}!")
        elif value.kind == "object":
            self.result = (kind, f"new {kind}(result, null)")
        elif value.type not in ("void", "ash_status"):
            self.result = self.result or (kind, managed)

    def _call(self, changes: dict[str, str]) -> str:
        given = self.variables | self.arguments | changes
        arguments = ", ".join(given[each.name] for each in self.function.parameters)
        return f"C.{self.function.name}({arguments})"

    def _name(self) -> str:
        """ash_body_create is CreateBody, ash_body_push is Push, and ash_world_get_def is Def."""
        member = self.function.member
        if not self.function.owner:
            member = self.function.name.removeprefix(self.home + "_")
        return pascal(re.sub(r"(\w+)_create$", r"create_\1", member).removeprefix("get_"))

    def _parameters(self) -> str:
        """Only the last ones can keep their defaults."""
        every = self.declared + self.last
        required = max((i for i, (_, default) in enumerate(every) if not default), default=-1)
        return ", ".join(
            each if index <= required else f"{each} = {default}"
            for index, (each, default) in enumerate(every)
        )

    def _list_overload(self) -> list[str]:
        """Returns the whole of a list that can be asked for twice."""
        value = next((e for e in self.function.parameters if e.role == "list"), None)
        if not value or not value.nullable or value.kind == "char":
            return []
        item, others = item_type(value), [each for each, _ in self.declared[:-1]]
        call = f"{self._name()}({''.join(each.split()[-1] + ', ' for each in others)}span)"
        head = f"public {item}[] {self._name()}({', '.join(others)})"
        return [*comment("All of them."), f"{head} => Results.List<{item}>(span => {call});"]

    def lines(self) -> list[str]:
        function = self.function
        call = [
            "var result = " * (function.result.type != "void") + self._call({}) + ";",
            *self.after,
            *([f"return {self.result[1]};"] if self.result else []),
        ]
        body = [*self.before, *self.checks]
        body += block(" ".join(self.pins), call) if self.pins else call
        if any(re.search(r"\bcall\b", line) for line in body):
            body.insert(0, "using var call = Call.Begin();")
        if self.is_constructor:
            head = f"public {pascal(self.home)}({self._parameters()})"
            return [*comment(function.doc), *block(head, body)]
        kind = self.result[0] if self.result else "void"
        head = f"public {'static ' * (not self.is_bound)}{kind} {self._name()}"
        only_reads = all(each.const for each in function.parameters) and not function.fails
        if only_reads and not self.declared:
            return [*comment(function.doc), *block(head, block("get", body))]
        method = block(f"{head}({self._parameters()})", body)
        return [*comment(function.doc), *method, *self._list_overload()]
