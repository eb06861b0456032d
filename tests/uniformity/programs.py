"""Random programs of control flow, as trees of tuples and as WGSL. Every value is a u32, and true if it is 0.

A value is a name, ("element", index), ("+", left, right), or ("&&" or "||", left, right). A block is a list of:
  ("assign", place, value)            ("if", condition, block, block)
  ("call", place, callee, arguments)  ("switch", selector, blocks)
  ("barrier",), ("break",)            ("loop", body, continuing, break-if condition or None)
  ("continue",)                       ("return", value or None)
"""

from random import Random

VARIABLES = ["a", "b", "(*p)", "(*q)"]


def behavior(block):
    """Where control may go from a block (§9.7)."""
    result = {"next"}
    for statement in block:
        if "next" in result:
            result = (result - {"next"}) | statement_behavior(statement)
    return result


def statement_behavior(statement):
    match statement:
        case ("break" | "continue" | "return" as jump, *_):
            return {jump}
        case ("if", _, then, otherwise):
            return behavior(then) | behavior(otherwise)
        case ("switch", _, cases):
            return {"next" if way == "break" else way for block in cases for way in behavior(block)}
        case ("loop", body, _, break_if):
            ways = behavior(body)
            ends = "break" in ways or (break_if is not None and ways != {"return"})
            return (ways & {"return"}) | ({"next"} if ends else set())
    return {"next"}


class Generator:
    def __init__(self, seed):
        self.random = Random(seed)
        self.varying = self.random.choice([0.05, 0.15, 0.3])
        self.callees = 0

    def program(self):
        """The bodies of f0, f1 and so on, and last that of the entry point."""
        bodies = []
        for _ in range(self.random.randrange(3)):
            bodies.append([*self.block(0, ["return value"]), ("return", self.value())])
            self.callees += 1
        last = ("if", self.value(), [("barrier",)], [])
        return [*bodies, [*self.block(0, ["return"]), *self.block(0, []), last]]

    def value(self):
        roll = self.random.random()
        if roll < 0.15:
            return (self.random.choice(["+", "&&", "||"]), self.random.choice(VARIABLES), self.value())
        if self.random.random() < self.varying:
            return self.random.choice(["x", "x", "changing"])
        return self.random.choice(["1u", "fixed"]) if roll < 0.4 else self.place()

    def place(self):
        return ("element", self.value()) if self.random.random() < 0.1 else self.random.choice(VARIABLES)

    def block(self, depth, jumps):
        block = [self.statement(depth, jumps) for _ in range(self.random.randrange(4))]
        if jumps and self.random.random() < 0.3:
            jump = self.random.choice(jumps)
            statement = {"return": ("return", None), "return value": ("return", self.value())}.get(jump, (jump,))
            block.insert(len(block) - (self.random.random() < 0.1), statement)  # Sometimes before unreachable code.
        return block

    def statement(self, depth, jumps):
        roll = self.random.random()
        if roll < 0.04:
            return ("barrier",)
        if roll < 0.2 and self.callees:
            arguments = (self.value(), *self.random.sample([*VARIABLES, ("element", "1u")], 2))
            return ("call", self.place(), self.random.randrange(self.callees), arguments)
        if roll < 0.55 or depth == 3:
            return ("assign", self.place(), self.value())
        if roll < 0.75:
            return ("if", self.value(), self.block(depth + 1, jumps), self.block(depth + 1, jumps))
        if roll < 0.82:
            cases = [self.block(depth + 1, [*jumps, "break"]) for _ in range(self.random.randint(1, 3))]
            return ("switch", self.value(), cases)
        body = self.block(depth + 1, [*jumps, "break", "continue"])
        needs_exit = not behavior(body) & {"break", "return"}
        break_if = self.value() if needs_exit or self.random.random() < 0.2 else None
        return ("loop", body, self.block(depth + 1, []) if self.random.random() < 0.4 else [], break_if)


def value_text(value):
    match value:
        case ("element", index):
            return f"list[{value_text(index)}]"
        case ("+", left, right):
            return f"({value_text(left)} + {value_text(right)})"
        case (operator, left, right):
            return f"u32({value_text(left)} == 0 {operator} {value_text(right)} == 0)"
    return value


def block_text(block):
    return "".join(statement_text(statement) + "\n" for statement in block)


def statement_text(statement):
    match statement:
        case ("assign", place, value):
            return f"{value_text(place)} = {value_text(value)};"
        case ("call", place, callee, (value, first, second)):
            return f"{value_text(place)} = f{callee}({value_text(value)}, &{value_text(first)}, &{value_text(second)});"
        case ("barrier",):
            return "workgroupBarrier();"
        case ("if", condition, then, otherwise):
            head = f"if {value_text(condition)} == 0 {{\n{block_text(then)}}}"
            if len(otherwise) == 1 and otherwise[0][0] == "if":
                return f"{head} else {statement_text(otherwise[0])}"
            return f"{head} else {{\n{block_text(otherwise)}}}" if otherwise else head
        case ("switch", selector, cases):
            clauses = (f"case {number or 'default'} {{\n{block_text(block)}}}\n" for number, block in enumerate(cases))
            return f"switch {value_text(selector)} {{\n{''.join(clauses)}}}"
        case ("loop", body, continuing, break_if):
            tail = block_text(continuing) + (f"break if {value_text(break_if)} == 0;\n" if break_if else "")
            return f"loop {{\n{block_text(body)}" + (f"continuing {{\n{tail}}}\n}}" if tail else "}")
        case ("return", value) if value:
            return f"return {value_text(value)};"
    return f"{statement[0]};"


def program_text(bodies):
    variables = "var a = 0u; var b = 0u; var list: array<u32, 2>;\n"
    pointer = "ptr<function, u32>"
    return (
        "@group(0) @binding(0) var<uniform> fixed: u32;\nvar<private> changing: u32;\n"
        + "".join(
            f"fn f{number}(x: u32, p: {pointer}, q: {pointer}) -> u32 {{\n{variables}{block_text(body)}}}\n"
            for number, body in enumerate(bodies[:-1])
        )
        + "@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) x: u32) {\n"
        + f"var c = 0u; var d = 0u; let p = &c; let q = &d;\n{variables}{block_text(bodies[-1])}}}\n"
    )
