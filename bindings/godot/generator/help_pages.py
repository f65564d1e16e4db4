"""The editor's help, from the comments in the headers."""

import re
from xml.sax.saxutils import escape

from methods import Method
from values import Json, Type

ABOUT = """This class is generated from Ashfall's C interface, and [AshfallWorld] is the node.
Distances are in cells, and time is in ticks. A struct is a [Dictionary], and keys that are left \
out get their defaults. A pair such as x and y is one vector. A material is a number or a name.
A call that fails reports an error, and returns a status other than 0, or else nothing."""


class Help:
    def __init__(self, links: dict[str, str]) -> None:
        """`links` has the markup for the names of C."""
        self.links = links

    def text(self, comment: str) -> str:
        comment = re.sub(r"`([^`]*)`", r"[code]\1[/code]", comment).replace("NULL", "null")
        return escape(re.sub(r"\w+", lambda word: self.links.get(word[0], word[0]), comment))

    def keys(self, kind: Type, depth: int = 0) -> str:
        lines = ""
        for member in kind.members:
            doc = " ".join(dict.fromkeys(part.get("doc", "") for part in member.parts)).strip()
            lines += "\n" + "\N{EM SPACE}" * (depth + 1)
            lines += f"• [code]{member.name}[/code]: [{member.type.script}]"
            lines += f" — {self.text(doc)}" if doc else ""
            lines += self.keys(member.type, depth + 1) if member.type.name != "ash_shape" else ""
        return lines

    def method(self, method: Method) -> str:
        text = self.text(method.doc)
        for parameter in method.parameters:
            if parameter.type and parameter.type.name == "ash_shape":
                text += (
                    f"\n[param {parameter.name}] comes from [method Ash.rect], [method Ash.circle],"
                )
                text += " [method Ash.line] or [method Ash.stamp]."
            elif parameter.type and parameter.type.members:
                text += f"\nThe keys of [param {parameter.name}]:{self.keys(parameter.type)}"
        for name, kind in method.results:
            if len(method.results) > 1:
                text += f"\nThe result has [code]{name}[/code]: [{kind.script}]{self.keys(kind)}"
            elif kind.members and kind.script != "PackedByteArray":
                text += f"\nThe keys that it gives:{self.keys(kind)}"
        return f'<method name="{method.name}"><description>{text}</description></method>\n'

    def constant(self, constant: Json) -> str:
        name, doc = constant["name"].removeprefix("ASH_"), self.text(constant["doc"])
        return f'<constant name="{name}" value="{constant["value"]}">{doc}</constant>\n'

    def page(self, name: str, doc: str, methods: list[Method], constants: list[Json]) -> str:
        return (
            f'<?xml version="1.0" encoding="UTF-8" ?>\n'
            f'<class name="{name}" inherits="RefCounted">\n'
            f"<brief_description>{self.text(doc)}</brief_description>\n"
            f"<description>{ABOUT}</description>\n"
            f"<methods>\n{''.join(map(self.method, methods))}</methods>\n"
            f"<constants>\n{''.join(map(self.constant, constants))}</constants>\n</class>\n"
        )
