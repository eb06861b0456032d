"""The uniformity analysis of §15.2 with no shortcuts: every function has a graph, every expression an edge to its
control flow, and every variable a node at every join. A node is the list of the nodes that it has edges to."""

from programs import VARIABLES, behavior, statement_behavior


def reach(node):
    """The named nodes that are reachable: "varying", "start", and the parameters."""
    seen, names, stack = set(), set(), [node]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            names.add(node)
        elif id(node) not in seen:
            seen.add(id(node))
            stack += node
    return names


class Function:
    def __init__(self, body, callees, is_entry_point):
        self.callees = callees
        self.parameter = "varying" if is_entry_point else "x"
        self.required = []
        self.result = []
        self.returns = []  # The variables at each return statement.
        self.variables = dict.fromkeys([*VARIABLES, "list"], "start")
        if not is_entry_point:
            self.variables |= {"(*p)": "(*p)", "(*q)": "(*q)"}
        self.block("start", body, {})

    def join(self, arrivals):
        return {name: [variables[name] for variables in arrivals] for name in self.variables}

    def value(self, flow, value):
        match value:
            case ("element", index):
                return [self.value(flow, index), self.variables["list"]]
            case ("+", left, right):
                return [self.value(flow, left), self.value(flow, right)]
            case (_, left, right):
                return self.value(self.value(flow, left), right)
        return [flow, (self.variables | {"x": self.parameter, "changing": "varying"}).get(value, [])]

    def target(self, flow, place):
        """The variable, and the node for where in it the place is."""
        return (place, flow) if place in VARIABLES else ("list", self.value(flow, place[1]))

    def assign(self, target, node):
        name, where = target
        self.variables = self.variables | {name: [where, node, self.variables[name] if name == "list" else []]}

    def call(self, flow, callee, arguments):
        # What a callee requires of a pointer's contents applies to them as they are before the call.
        actual = {"varying": "varying", "start": flow}
        actual |= {name: self.value(flow, value) for name, value in zip(["x", "(*p)", "(*q)"], arguments, strict=True)}

        def at_call(node):
            return [actual[name] for name in reach(node)]

        self.required.append(at_call(callee.required))
        for name, place in zip(["(*p)", "(*q)"], arguments[1:], strict=True):
            self.assign(self.target(flow, place), at_call(callee.join(callee.returns)[name]))
        return [flow, at_call(callee.result)]

    def block(self, flow, block, jumps):
        """Gives the control flow at the end. `jumps` collects the variables at each break and continue."""
        for statement in block:
            flow = self.statement(flow, statement, jumps)
            if "next" not in statement_behavior(statement):
                break
        return flow

    def statement(self, flow, statement, jumps):
        match statement:
            case ("assign", place, value):
                self.assign(self.target(flow, place), self.value(flow, value))
            case ("call", place, callee, arguments):
                self.assign(self.target(flow, place), self.call(flow, self.callees[callee], arguments))
            case ("barrier",):
                self.required.append(flow)
            case ("return", value):
                self.result.append(self.value(flow, value))
                self.returns.append(self.variables)
            case ("break" | "continue" as jump,):
                jumps[jump].append(self.variables)
            case ("if", condition, then, otherwise):
                ends = self.branches(self.value(flow, condition), [then, otherwise], jumps, [])
                return flow if statement_behavior(statement) == {"next"} else ends
            case ("switch", selector, cases):
                after = []
                ends = self.branches(self.value(flow, selector), cases, jumps | {"break": after}, after)
                return flow if statement_behavior(statement) == {"next"} else ends
            case ("loop", body, continuing, break_if):
                return self.loop(flow, body, continuing, break_if)
        return flow

    def branches(self, condition, blocks, jumps, after):
        before, ends = self.variables, []
        for block in blocks:
            self.variables = before
            ends.append(self.block(condition, block, jumps))
            if "next" in behavior(block):
                after.append(self.variables)
        self.variables = self.join(after)
        return ends

    def loop(self, flow, body, continuing, break_if):
        ways, jumps, iteration = behavior(body), {"break": [], "continue": []}, [flow]
        carried = self.variables = self.join([self.variables])
        end = self.block(iteration, body, jumps)
        if ways & {"next", "continue"}:
            self.variables = self.join(jumps["continue"] + [self.variables] * ("next" in ways))
            end = self.block(end, continuing, {})
            if break_if:
                end = self.value(end, break_if)
                jumps["break"].append(self.variables)
            iteration.append(end)
            end = iteration
            for name, node in carried.items():
                node.append(self.variables[name])
        self.variables = self.join(jumps["break"])
        return end if "return" in ways else flow


def is_uniform(bodies):
    functions = []
    for body in bodies:
        functions.append(Function(body, functions, is_entry_point=body is bodies[-1]))
    return not any("varying" in reach(function.required) for function in functions)
