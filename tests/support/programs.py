"""Java methods made at random, for tests that run them before and after a change."""

import random


class Program:
    """Random methods in which a lost assignment changes the trace. `t` notes a value, and at times throws."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def method(self, name):
        body = self.block(["a", "b", "c"], [], 3)
        return [f"static int {name}(int a) {{", "int b = 1;", "int c = 2;", *body, "return a;", "}"]

    def returning(self, variable):
        return f"return {variable}"

    def block(self, variables, jumps, depth):
        variables, lines = list(variables), []
        for _ in range(self.random.randint(1, 3)):
            lines += self.statement(variables, jumps, depth)
        return lines

    def statement(self, variables, jumps, depth):
        x, y = self.random.choice(variables), self.random.choice(variables)
        self.names += 1
        new, test = f"v{self.names}", f"t({y}) % 2 == 0"

        def block(*more):
            return self.block(variables, [*jumps, *more], depth - 1)

        def body():
            return block("break", "continue", f"break {new}", f"continue {new}")

        match self.random.randrange(14 if depth else 6):
            case 0 | 1:
                return [f"{x} = t({self.names});"]
            case 2:
                return [f"{x} += t({y});"]
            case 3:
                return [f"if ({test}) {self.random.choice([*jumps, *jumps, self.returning(x)])};"]
            case 4:
                variables.append(new)
                return [f"int {new};", f"if ({test} && ({new} = t({x})) > 3) t({new}); else {new} = 5;"]
            case 5:
                return [f"if ({test} || ({x} = t(7)) > 9) t(8);"]
            case 6:
                return [f"if ({test}) {{", *block(), "} else {", *block(), "}"]
            case 7:
                return [f"{new}:", f"for (int {new} = 0; {new} < 3; {new}++, t({x})) {{", *body(), "}"]
            case 8:
                return [f"{new}: do {{", *body(), f"}} while ({test});"]
            case 9:
                return [f"{new}: while (true) {{", *body(), f"if ({test}) break;", "}"]
            case 10:
                return ["try {", *block(), f"}} catch (RuntimeException {new}) {{", *block(), "}"]
            case 11:
                return ["try {", *block(), "} finally {", *block(), "}"]
            case 12:
                return [f"if ({test}) {{", *block(), f"{self.returning(x)};", "}"]
        arms = ["case 0:", *block("break"), "case 1:", *block("break"), "break;", "default:", *block("break")]
        return [f"switch (t({y}) % 3) {{", *arms, "}"]
