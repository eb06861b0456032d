"""Random kernels that use workgroup memory, as trees of tuples and as WGSL.

No value that is loaded from workgroup memory reaches an index or a guard, so what an invocation touches does not
depend on the schedule. The inputs are `mode`, from 0 to 3, and one bit of data for each invocation.
"""

import random

WIDTH, HEIGHT = 4, 2
INVOCATIONS = WIDTH * HEIGHT
LENGTH = 12
MODES = range(4)

HEADER = f"""\
@group(0) @binding(0) var<uniform> setting: u32;
@group(0) @binding(1) var<storage> data: array<u32>;
var<workgroup> a: array<u32, {LENGTH}>;
var<workgroup> b: array<u32, {LENGTH}>;
var<workgroup> vectors: array<vec2u, {LENGTH}>;
var<workgroup> atomics: array<atomic<u32>, {LENGTH}>;
fn number(n: u32) -> u32 {{ return n; }}"""

# The WGSL for each way of touching element `{1}` of `{0}`, and the kind of access that it is.
ACCESSES = {
    "load": ("_ = {0}[{1}];", "read"),
    "store": ("{0}[{1}] = 1;", "write"),
    "load_component": ("_ = {0}[{1}].x;", "read"),
    "store_component": ("{0}[{1}][t & 1] = 1;", "write"),
    "atomic_load": ("atomicLoad(&{0}[{1}]);", "atomic load"),
    "atomic_store": ("atomicStore(&{0}[{1}], 0);", "store"),
    "atomic_add": ("atomicAdd(&{0}[{1}], 1);", "update"),
}


class Generator:
    """`uniform` says that all invocations run the code together, so that it may have barriers."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.has_inputs = seed % 2 == 1
        self.counters = []
        self.in_helper = False

    def kernel(self):
        self.in_helper = True
        helper = self.block(2, uniform=False, jumps=["return"])
        self.in_helper = False
        return {"helper": helper, "main": self.block(3, uniform=True, jumps=[])}

    def number(self, uniform, depth=2):
        if depth > 0 and self.random.random() < 0.6:
            sign = self.random.choice(["+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "min", "max"])
            return (sign, self.number(uniform, depth - 1), self.number(uniform, 0))
        names = [*self.counters, *([] if uniform else ["t", "t", "x", "y", "v"]), *["mode"] * self.has_inputs]
        return self.random.choice([*names, self.random.randrange(5)])

    def condition(self, uniform, depth=1):
        if depth > 0 and self.random.random() < 0.25:
            return (self.random.choice(["&&", "||"]), self.condition(uniform, 0), self.condition(uniform, 0))
        if self.has_inputs and not uniform and self.random.random() < 0.2:
            return ("==", "bit", 1)
        return (self.random.choice(["<", ">=", "==", "!="]), self.number(uniform, 1), self.number(True, 0))

    def plain_array(self):
        return "(*p)" if self.in_helper else self.random.choice("ab")

    def index(self):
        return self.random.choice(["t", "t", "t", ("%", self.number(False), LENGTH), ("+", "t", self.number(True, 0))])

    def block(self, depth, uniform, jumps):
        return [self.statement(depth, uniform, jumps) for _ in range(self.random.randint(1, depth + 2))]

    def statement(self, depth, uniform, jumps):
        kinds = ["access"] * 4 + ["select", "assign"] + ["barrier"] * 3 * uniform + ["jump"] * bool(jumps)
        kinds += ["if", "if", "for", "switch"] * (depth > 0) + ["call"] * (not self.in_helper)
        together = uniform and self.random.random() < 0.5
        inner_jumps = jumps if together or not uniform else []
        match self.random.choice(kinds):
            case "access":
                form = self.random.choice([*ACCESSES, "load", "store"])
                array = "atomics" if "atomic" in form else "vectors" if "component" in form else self.plain_array()
                return ("access", form, array, self.index())
            case "select":
                return ("select", self.plain_array(), ("-", "t", self.random.randrange(3)), self.condition(False))
            case "assign":
                return ("assign", self.number(False))
            case "barrier":
                return ("barrier", self.random.choice(["workgroupBarrier"] * 4 + ["storageBarrier"]))
            case "jump":
                return ("if", self.condition(uniform), [(self.random.choice(jumps),)], [])
            case "if":
                arms = [self.block(depth - 1, together, inner_jumps) for _ in range(2)]
                return ("if", self.condition(together), arms[0], self.random.choice([arms[1], []]))
            case "switch":
                arms = [self.block(depth - 1, together, inner_jumps) for _ in range(2)]
                return ("switch", self.number(together, 1), *arms)
            case "for":
                count = ("%", self.number(together, 1), 4)
                self.counters.append(name := f"i{depth}")
                body = self.block(depth - 1, together, ["break", "continue"])
                self.counters.pop()
                return ("for", name, count, body)
            case "call":
                return ("call", self.random.choice("ab"))


def expression_text(expression):
    match expression:
        case ("min" | "max" as name, left, right):
            return f"{name}({expression_text(left)}, {expression_text(right)})"
        case (sign, left, right):
            return f"({expression_text(left)} {sign} {expression_text(right)})"
        case int():
            return f"number({expression})"  # Not a const-expression, which could be an error.
    return expression


class Printer:
    """Gives each statement a line of its own. `line_of` finds it by the statement's `id`, and a block's end too."""

    def __init__(self, kernel):
        self.lines = HEADER.splitlines()
        self.line_of = {}
        inputs = "let mode = setting % 4; let bit = data[t] & 1; var v = t;"
        self.lines.append(f"fn helper(p: ptr<workgroup, array<u32, {LENGTH}>>, t: u32, x: u32, y: u32) {{ {inputs}")
        self.block(kernel["helper"], "}")
        self.lines += [
            f"@compute @workgroup_size({WIDTH}, {HEIGHT})",
            "fn main(@builtin(local_invocation_index) t: u32, @builtin(local_invocation_id) id: vec3u) {",
            f"let x = id.x; let y = id.y; {inputs}",
        ]
        self.block(kernel["main"], "}")

    def block(self, statements, end):
        for statement in statements:
            self.line_of[id(statement)] = len(self.lines) + 1
            self.statement(statement)
        self.line_of[id(statements)] = len(self.lines) + 1
        self.lines.append(end)

    def statement(self, statement):
        add, text = self.lines.append, expression_text
        match statement:
            case ("access", form, array, index):
                add(ACCESSES[form][0].format(array, text(index)))
            case ("select", array, index, condition):
                add(f"_ = select(0, {array}[{text(index)}] + 1, {text(condition)});")
            case ("assign", value):
                add(f"v = {text(value)};")
            case ("barrier", name):
                add(f"{name}();")
            case ("call", array):
                add(f"helper(&{array}, t, x, y);")
            case ("if", condition, first, second):
                add(f"if {text(condition)} {{")
                self.block(first, "} else {")
                self.block(second, "}")
            case ("switch", selector, first, second):
                add(f"switch {text(selector)} {{ case 0, 2 {{")
                self.block(first, "} default {")
                self.block(second, "} }")
            case ("for", name, count, body):
                add(f"for (var {name} = 0u; {name} < {text(count)}; {name}++) {{")
                self.block(body, "}")
            case (jump,):
                add(f"{jump};")
