"""generate.py API_JSON OUTPUT_C: the tables, methods and help that src/binding.h declares."""

import json
import sys
from pathlib import Path

from help_pages import Help
from methods import Method, method_of, written_by_hand
from values import Json, Types, class_of, is_class, variant_of

# A buffer becomes a PackedByteArray, and is freed at once.
NOT_NEEDED = {"ash_buffer_free", "ash_world_outlines"}


def parameter_row(name: str, script: str) -> str:
    return f'{{"{name}", {variant_of(script)}, "{script if is_class(script) else ""}"}}'


def method_row(method: Method) -> str:
    count = len(method.parameters)
    required = max((i + 1 for i, p in enumerate(method.parameters) if not p.optional), default=0)
    parameters = ", ".join(parameter_row(p.name, p.script) for p in method.parameters)
    return (
        f'{{"{method.owner}", "{method.name}", {method.run}, {int(method.is_static)}, '
        f"GIVES_{method.gives}, {parameter_row('', method.result)}, {count}, {required}, "
        f"{{{parameters or '{0}'}}}}}"
    )


def constants_of(api: Json) -> list[Json]:
    found = [{**constant, "enum": ""} for constant in api["constants"]]
    for enum in api["enums"]:
        name = class_of(enum["name"].removeprefix("ash_"))
        found += [{**value, "enum": name} for value in enum["values"]]
    return found


def help_pages(api: Json, methods: dict[str, Method], constants: list[Json]) -> list[str]:
    links = {name: f"[method {m.owner}.{m.name}]" for name, m in methods.items() if "ash_" in name}
    links |= {c["name"]: f"[constant Ash.{c['name'].removeprefix('ASH_')}]" for c in constants}
    docs = {"Ash": "Ashfall's constants, and the functions that need no object."}
    for entry in api["objects"]:
        docs[class_of(entry["name"])] = entry["doc"] or f"The C library's `{entry['name']}`."
    return [
        Help(links).page(
            name,
            doc,
            [method for method in methods.values() if method.owner == name],
            constants if name == "Ash" else [],
        )
        for name, doc in docs.items()
    ]


def table(declaration: str, rows: list[str], end: str) -> str:
    return f"{declaration}[] = {{\n" + "".join(f"    {row},\n" for row in [*rows, end]) + "};\n"


def literal(text: str) -> str:
    return "\n".join(json.dumps(line, ensure_ascii=False) for line in text.splitlines(True))


def generate(api: Json) -> str:
    types = Types(api)
    objects = [entry["name"] for entry in api["objects"]]
    functions = [function for function in api["functions"] if function["name"] not in NOT_NEEDED]
    methods = {function["name"]: method_of(function, types, objects) for function in functions}
    methods |= written_by_hand(types, objects)
    constants = constants_of(api)
    constant_rows = [
        f'{{"{c["enum"]}", "{c["name"].removeprefix("ASH_")}", {c["name"]}}}' for c in constants
    ]
    addresses = sorted({kind.address for kind in types.known.values()})
    pages = [literal(page) for page in help_pages(api, methods, constants)]
    parts = [
        '// Generated from api.json by generate.py.\n#include "binding.h"\n',
        *types.code,
        *(method.code for method in methods.values()),
        table("const gd_type *const gd_types", addresses, "NULL"),
        table("const gd_method gd_methods", [method_row(m) for m in methods.values()], "{0}"),
        table("const gd_constant gd_constants", constant_rows, "{0}"),
        table("const char *const gd_help", pages, "NULL"),
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    description = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    Path(sys.argv[2]).write_text(generate(description), encoding="utf-8")
