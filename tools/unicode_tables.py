#!/usr/bin/env python3
"""Prints src/base/unicode_tables.inc. Run it with Python 3.11, whose Unicode version is the one that WGSL names."""

import sys
import textwrap
import unicodedata
from collections.abc import Callable


def table(name: str, holds: Callable[[str], bool]) -> str:
    boundaries = [c for c in range(1, 0x110000) if holds(chr(c)) != holds(chr(c - 1))]
    body = textwrap.indent(textwrap.fill(", ".join(map(hex, boundaries)), 116), "    ")
    return f"constexpr char32_t {name}[] = {{\n{body}}};"


if unicodedata.unidata_version != "14.0.0":
    sys.exit(f"this Python has Unicode {unicodedata.unidata_version}, and WGSL needs 14.0.0")
print("// Written by tools/unicode_tables.py from the Unicode Character Database 14.0.0.")
print(table("kXidStart", lambda c: c != "_" and c.isidentifier()))
print(table("kXidContinue", lambda c: f"a{c}".isidentifier()))
