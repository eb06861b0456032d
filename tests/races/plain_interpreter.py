"""Runs a generated kernel one invocation at a time, and lists what each touches between which barriers."""

import operator
from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from kernels import ACCESSES, INVOCATIONS, LENGTH, WIDTH

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else a,
    "%": lambda a, b: a % b if b else 0,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << b % 32,
    ">>": lambda a, b: a >> b % 32,
    "min": min,
    "max": max,
    "<": operator.lt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": operator.and_,
    "||": operator.or_,
}
CONFLICTS = [{"write"}, {"write", "read"}, {"store", "update"}]


class Touch(NamedTuple):
    element: str
    kind: str
    invocation: int
    line: int


def evaluate(expression, names):
    if isinstance(expression, tuple):
        sign, left, right = expression
        return OPERATORS[sign](evaluate(left, names), evaluate(right, names)) % 2**32
    return names.get(expression, expression)


class Invocation:
    def __init__(self, run, number, bit):
        self.run = run
        self.number = number
        self.inputs = {
            "t": number,
            "x": number % WIDTH,
            "y": number // WIDTH,
            "v": number,
            "mode": run.mode,
            "bit": bit,
        }
        self.interval = 0
        self.block(run.kernel["main"], dict(self.inputs))

    def block(self, statements, names):
        """Returns the jump that ended it, if one did."""
        for statement in statements:
            line = self.run.line_of[id(statement)]
            self.interval += line in self.run.extra_barriers
            if jump := self.statement(statement, line, names):
                return jump
        if statements:
            self.interval += self.run.line_of[id(statements)] in self.run.extra_barriers
        return None

    def statement(self, statement, line, names):
        match statement:
            case ("access", form, array, index):
                self.touch(names.get(array, array), evaluate(index, names), ACCESSES[form][1], line)
            case ("select", array, index, condition):
                if evaluate(index, names) < LENGTH or evaluate(condition, names):
                    self.touch(names.get(array, array), evaluate(index, names), "read", line)
            case ("assign", value):
                names["v"] = evaluate(value, names)
            case ("barrier", name):
                self.interval += name == "workgroupBarrier"
            case ("call", array):
                self.block(self.run.kernel["helper"], self.inputs | {"(*p)": array})
            case ("if", condition, first, second):
                return self.block(first if evaluate(condition, names) else second, names)
            case ("switch", selector, first, second):
                jump = self.block(first if evaluate(selector, names) in (0, 2) else second, names)
                return None if jump == "break" else jump
            case ("for", name, count, body):
                names[name] = 0
                while names[name] < evaluate(count, names):
                    if (jump := self.block(body, names)) in ("break", "return"):
                        return None if jump == "break" else jump
                    names[name] += 1
            case (jump,):
                return jump
        return None

    def touch(self, array, index, kind, line):
        touch = Touch(f"{array}[{index}]", kind, self.number, line)
        if index < LENGTH:
            self.run.touches[self.interval, touch.element].add(touch)
        else:
            self.run.overruns.add(touch)


class Run:
    """All that can happen in one mode. An invocation's bit affects only itself, so each runs with both."""

    def __init__(self, kernel, line_of, mode, extra_barriers=()):
        self.kernel, self.line_of, self.mode, self.extra_barriers = kernel, line_of, mode, extra_barriers
        self.touches = defaultdict(set)
        self.overruns = set()
        for number in range(INVOCATIONS):
            for bit in (0, 1):
                Invocation(self, number, bit)
        self.races = {
            (first, second)
            for touches in self.touches.values()
            for first, second in permutations(touches, 2)
            if first.invocation != second.invocation and {first.kind, second.kind} in CONFLICTS
        }
