"""reflection_types.py python|typescript: prints that language's types for include/wgslc/reflection.def."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DEFINITION = Path(__file__).resolve().parent.parent / "include/wgslc/reflection.def"
HEADING = "Reflection, as `wgslc reflect` prints it. tools/reflection_types.py writes this file."


@dataclass
class Language:
    opening: str
    enumeration: str
    structure: str
    field: str
    closing: str
    list_of: str
    null: str
    choice_separator: str
    basic: dict[str, str]


LANGUAGES = {
    "python": Language(
        opening=f'"""{HEADING}"""\n\n# fmt: off\n# ruff: noqa: E501\nfrom typing import Literal, TypedDict\n',
        enumeration="{} = Literal[{}]",
        structure="\n\nclass {}(TypedDict):",
        field="    {}: {}",
        closing="",
        list_of="list[{}]",
        null="None",
        choice_separator=", ",
        basic={"std::string": "str", "bool": "bool", "uint32_t": "int", "uint64_t": "int", "double": "float"},
    ),
    "typescript": Language(
        opening=f"// {HEADING}\n",
        enumeration="export type {} = {};",
        structure="\nexport interface {} {{",
        field="  {}: {};",
        closing="}",
        list_of="Array<{}>",
        null="null",
        choice_separator=" | ",
        basic={
            "std::string": "string",
            "bool": "boolean",
            "uint32_t": "number",
            "uint64_t": "number",
            "double": "number | boolean",
        },
    ),
}


def field(language: Language, macro: str, arguments: list[str]) -> str:
    if macro.endswith("TEXT"):
        arguments = ["std::string", *arguments]
    name = arguments[2 if macro in ("CHOICE", "MAYBE_STRUCT", "LIST") else 1]
    kind = language.basic.get(arguments[0], arguments[0])
    if macro in ("LIST", "VALUES"):
        kind = language.list_of.format(kind)
    may_be_absent = macro.startswith("MAYBE_") or (macro == "CHOICE" and arguments[3] == "none")
    return language.field.format(name, f"{kind} | {language.null}" if may_be_absent else kind)


def lines(language: Language) -> Iterator[str]:
    yield language.opening
    name = ""
    cases: list[str] = []
    for macro, listed in re.findall(r"^ *WGSLC_(\w+)\((.*?)\)", DEFINITION.read_text(), re.M):
        arguments = listed.split(", ")
        if macro == "ENUM":
            name, cases = arguments[0], []
        elif macro == "CASE":
            cases.append(arguments[2])
        elif macro == "END_ENUM":
            yield language.enumeration.format(
                name, language.choice_separator.join(case for case in cases if case != '""')
            )
        elif macro == "STRUCT":
            yield language.structure.format(arguments[0])
        elif macro != "END_STRUCT":
            yield field(language, macro, arguments)
        elif language.closing:
            yield language.closing


if __name__ == "__main__":
    print("\n".join(lines(LANGUAGES[sys.argv[1]])))
