"""Writes random well-typed shaders whose verdict depends only on the behavior, alias and uniformity analyses."""

from dataclasses import dataclass, replace
from random import Random

PRELUDE = """enable subgroups;
@group(0) @binding(0) var<uniform> fixed: array<vec4u, 2>;
@group(0) @binding(1) var<storage, read_write> changing: u32;
var<workgroup> tile: array<u32, 2>;
"""
LOCALS = "var a = 0u; var b = 1u; var v = vec2u(); var list = array(0u, 1u); let alias_of_a = &a;"
PLACES = ["a", "a", "b", "b", "*alias_of_a", "*p", "*p", "*q", "list[0]"]
INPUTS = ["local_invocation_index", "subgroup_id", "num_subgroups"]
COLLECTIVES = [
    "workgroupBarrier();",
    "workgroupBarrier();",
    "b = workgroupUniformLoad(&tile[{}]);",
    "_ = subgroupElect();",
    "_ = subgroupShuffleUp(1u, {});",
]


@dataclass(frozen=True)
class Context:
    callees: int  # The functions f0 and on that may be called.
    depth: int = 0
    jumps: tuple[str, ...] = ()


class Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        # Few shaders would be accepted if every one had many of both.
        self.varying = random.choice([0.03, 0.1, 0.2])
        self.collective = random.choice([0.03, 0.1])

    def module(self) -> str:
        count = self.random.randrange(3)
        functions = [
            f"fn f{n}(x: u32, p: ptr<function, u32>, q: ptr<function, u32>) -> u32 {{\n{LOCALS}\n"
            f"{self.body(n, 'return {};')}return {self.value(Context(n))};\n}}\n"
            for n in range(count)
        ]
        return (
            f"{PRELUDE}{''.join(functions)}@compute @workgroup_size(8)\n"
            f"fn main(@builtin({self.random.choice(INPUTS)}) x: u32)"
            f" {{\n{LOCALS} var c = 0u; var d = 0u; let p = &c; let q = &d;\n{self.body(count, 'return;')}"
            f"if {self.condition(Context(count))} {{ {self.collective_call(Context(count))} }}\n}}\n"
        )

    def body(self, callees: int, exit_statement: str) -> str:
        return "".join(self.statement(Context(callees, 0, (exit_statement,))) for _ in range(self.random.randint(1, 4)))

    def place(self, context: Context) -> str:
        roll = self.random.random()
        if roll < 0.1 and context.depth < 6:
            return f"list[{self.value(replace(context, depth=context.depth + 2))}]"
        return self.random.choice(["v.x", "v.y", "v.yx.x"] if roll < 0.2 else PLACES)

    def call(self, context: Context) -> str:
        first, second = self.random.sample(["&a", "&b", "p", "q", "&list[1]"], 2)
        argument = self.value(replace(context, depth=context.depth + 2))
        return f"f{self.random.randrange(context.callees)}({argument}, {first}, {second})"

    def value(self, context: Context) -> str:
        if self.random.random() < self.varying:
            return self.random.choice(["x", "x", "changing", "subgroupAdd(1u)", "subgroupAdd(a)"])
        inner = replace(context, depth=context.depth + 2)
        roll = self.random.random() if context.depth < 6 else 1
        if roll < 0.1:
            return f"({self.value(inner)} + {self.value(inner)})"
        if roll < 0.2 and context.callees:
            return self.call(context)
        if roll < 0.25:
            return f"u32({self.condition(inner)})"
        return self.random.choice(["1u", "fixed[0].x"]) if self.random.random() < 0.3 else self.place(context)

    def condition(self, context: Context) -> str:
        terms = [f"({self.value(context)} == 0u)" for _ in range(self.random.choice([1, 1, 1, 2]))]
        return self.random.choice([" && ", " || "]).join(terms)

    def collective_call(self, context: Context) -> str:
        return self.random.choice(COLLECTIVES).format(self.value(context))

    def statements(self, context: Context) -> str:
        inner = replace(context, depth=context.depth + 1)
        text = "".join(self.statement(inner) for _ in range(self.random.randrange(3)))
        if context.jumps and self.random.random() < 0.3:
            text += self.random.choice(context.jumps).format(self.value(inner)) + "\n"
        if self.random.random() < 0.05:
            text += self.statement(inner)
        return text

    def statement(self, context: Context) -> str:
        if self.random.random() < self.collective:
            return self.collective_call(context) + "\n"
        if context.depth < 3 and self.random.random() < 0.45:
            return self.random.choice([self.if_, self.if_, self.switch, self.loop, self.for_])(context)
        roll = self.random.random()
        if roll < 0.2 and context.callees:
            return self.call(context) + ";\n"
        if roll > 0.9:
            return f"{self.random.choice(['v', 'v.yx'])} = vec2u({self.value(context)});\n"
        return f"{self.place(context)} {self.random.choice(['=', '=', '=', '+='])} {self.value(context)};\n"

    def if_(self, context: Context) -> str:
        arms = [f"if {self.condition(context)} " for _ in range(self.random.choice([1, 1, 2]))]
        arms += [""] * self.random.randrange(2)
        return " else ".join(f"{arm}{{\n{self.statements(context)}}}" for arm in arms) + "\n"

    def switch(self, context: Context) -> str:
        inner = replace(context, jumps=(*context.jumps, "break;"))
        labels = ["default", "case 1", "case 2"][: self.random.randint(1, 3)]
        cases = "".join(f"{label} {{\n{self.statements(inner)}}}\n" for label in labels)
        return f"switch {self.value(context)} {{\n{cases}}}\n"

    def loop_body(self, context: Context) -> str:
        return self.statements(replace(context, jumps=(*context.jumps, "break;", "continue;")))

    def loop(self, context: Context) -> str:
        test = f"if {self.condition(context)} {{ break; }}\n" if self.random.random() < 0.6 else ""
        body = "".join(self.random.sample([test, self.loop_body(context)], 2))
        if self.random.random() < 0.3:
            return f"loop {{\n{body}}}\n"
        break_if = f"break if {self.condition(context)};\n" if not test or self.random.random() < 0.3 else ""
        return f"loop {{\n{body}continuing {{\n{self.statements(replace(context, jumps=()))}{break_if}}}\n}}\n"

    def for_(self, context: Context) -> str:
        update = f"{self.place(context)} = {self.value(context)}" if self.random.random() < 0.6 else ""
        return f"for (; {self.condition(context)}; {update}) {{\n{self.loop_body(context)}}}\n"
