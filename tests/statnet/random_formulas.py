"""Formulas drawn from the registry, with arguments in every idiom that statnet users write."""
import json
import random
import subprocess
from typing import Any

SUITED = {"undirected": {"any", "undirected", "one-mode", "undirected one-mode"},
          "directed": {"any", "directed", "one-mode"},
          "bipartite": {"any", "undirected", "two-mode"}}

FACTORS = ['"group"', "'group'", '"grade"', "~group", "~grade", 'c("sex", "smokes")', '~paste(sex, smokes)',
           "~cut(size, c(0, 1, 2, 3, Inf))", "~as.character(cut(size, 3, right=FALSE))",
           "~cut(size, quantile(size), include.lowest=TRUE)", "~substr(group, 1, 2)", '"Year"~grade',
           "~factor(grade, levels=c(12, 10, 9, 8))",
           "COLLAPSE_SMALLEST(~group, 2, 'rest')"]
TWO_LEVELS = ['"sex"', '"smokes"', "~grade >= 10", '~group %in% c("red", "blue")', '~ifelse(size > 2, "big", "small")']
MEASURES = ['"size"', '"grade"', "~size", "~log(size)", "~grade^2", "~(size - mean(size))/sd(size)", "~abs(grade - 9)",
            "~size*(sex == 'F')", "~sqrt(size)/network.size(.)", '"smokes"', "~pmin(grade, 10)", "~scale(size)",
            "~rank(grade)"]
MATRICES = ['c("size", "grade")', "~cbind(size, square=size^2)", "~cbind(size, size^2)", "~poly(size, 2, raw=TRUE)",
            "~poly(size, 2)"]
LEVELS = ["TRUE", "-1", "-2", "1:2", "c(2, 1)", "2", "-LARGEST", "SMALLEST", "LARGEST(2)", "-SMALLEST",
          "c(TRUE, FALSE)", "NULL"]
CELLS = ["TRUE", "-1", "1:2", "-(1:2)", "c(3, 1)", "c(F, T)"]
PLACES = ["1", "2", "1:2", "-1"]
FILTERS = ['~nodematch("sex")', '~!nodematch("group")', '~absdiff("grade") <= 1', "~edgecov(kin)",
           '~nodefactor("sex") == 1']
SUBSETS = ["~(grade > 8)", '~sex == "F"', "~smokes", "(sex == 'F') ~ (sex == 'M')", "~-(1:3)"]
PLAIN = ["edges", 'nodematch("sex")', 'nodecov("size")', 'nodefactor("group")', 'absdiff("grade")', "edgecov(near)"]

# What each argument may be. The key is the argument's name, or "term argument" where one term differs.
ARGUMENTS: dict[str, list[str]] = {
    "levels": LEVELS, "b1levels": LEVELS, "b2levels": LEVELS, "levels2": CELLS, "keep": PLACES, "base": PLACES + ["0"],
    "nodes": ["TRUE", "-1", "2:4", "-(1:3)"], "d": ["0", "1", "0:3", "c(1, 3)", "2:4"],
    "k": ["1", "2", "2:3", "c(2, 4)"],
    "from": ["0", "2", "1:2"], "to": ["3", "4:5", "Inf"], "pow": ["1", "2", "3"], "cutoff": ["30", "40"],
    "decay": ["0", "0.25", ".5", "log(2)", "1", "1.5"], "lambda": ["0.7", "2", "1.5"], "fixed": ["TRUE", "T"],
    "diff": ["TRUE", "FALSE", "T", "F"], "homophily": ["TRUE", "F"], "semi": ["TRUE", "FALSE"],
    "type": ['"OTP"', '"ITP"', '"RTP"', '"OSP"', '"ISP"'], "alpha": ["0", "0.5", "1"], "beta": ["0", "0.3", "1"],
    "dir": ['"t-h"', '"h-t"', '"head-tail"', '"b1-b2"'], "sign.action": ['"abs"', '"posonly"', '"negonly"'],
    "x": ['"near"', "near", "log(near + 1)", "near*kin", "(near > 1) + 0", "2 - kin"], "attrname": ["NULL"],
    "filter": FILTERS, "rule": ['"weak"', '"strong"', '"upper"', '"lower"'], "label": ['"x"'], "which": ["TRUE", "1"],
    "pos": ['"prepend"', '"append"', '"("'], "log0": ["-10", "0"], "cov": ["near"], "active": ["0", "1", "2"],
    "mat": ["matrix(c(1, 2, 2, 5), 2, 2)", "diag(2)"], "attrcov attr": TWO_LEVELS, "S attrs": SUBSETS,
    "mm attrs": FACTORS + ["sex~group", "grade~.", ".~sex", "sex~sex"], "smalldiff cutoff": ["1", "0.5", "2"],
    "absdiffcat attr": ['"grade"', "~round(size)"], "NodematchFilter attrname": ['"sex"', '"group"'],
    "dyadcov x": ['"kin"', "kin"], "hamming x": ["kin"], "localtriangle x": ["kin", "1 - kin"],
    "cycle k": ["3", "4", "3:5", "c(4, 6)"], "b1starmix k": ["1", "2", "3"], "b2starmix k": ["1", "2", "3"],
    "b1starmix attr": FACTORS[:-1], "b2starmix attr": FACTORS[:-1],
    "triadcensus levels": ["1:3", "0:2", "2", "TRUE", "-1"],
    "ctriple levels": ["TRUE", "1:2", "c(2, 1)"],  # with diff and one level, statnet counts other levels too
    "threetrail levels": PLACES, "coincidence levels": CELLS,
    "For ...": ["~degrange(k), k=1:3", "a=c('sex', 'group'), ~nodematch(a)"],
}
ALWAYS_GIVEN = ("decay", "fixed")  # statnet's summary of a curved term lists the counts behind it instead
NEVER_INSIDE = ("offset", "degcor", "degcrossprod")  # statnet's changes in the last two hold only at fixed degrees


class Formulas:
    def __init__(self, program: str, dice: random.Random) -> None:
        listed = subprocess.run([program, "terms", "--json"], capture_output=True, check=True).stdout
        self.registry: dict[str, Any] = json.loads(listed)["terms"]
        self.dice = dice

    def suited(self, kind: str) -> list[str]:
        return [name for name, term in self.registry.items() if term["networks"] in SUITED[kind]]

    def value(self, term: str, argument: str, kind: str) -> str:
        if choices := ARGUMENTS.get(f"{term} {argument}", ARGUMENTS.get(argument)):
            return self.dice.choice(choices)
        if argument.startswith("formula"):
            inner_kind = "undirected" if term == "Symmetrize" else kind
            plain = [name for name in self.suited(inner_kind) if name.islower() and name not in NEVER_INSIDE]
            inner = self.term(self.dice.choice(plain), inner_kind)
            if term in ("Exp", "Log", "Prod"):
                inner = self.dice.choice(["density", "meandeg", "isolates", "twopath" * (term != "Exp") or "edges"])
            return inner if term == "offset" else self.dice.choice(["~", "~edges + "]) + inner
        if term.endswith("cov"):
            return self.dice.choice(MEASURES + MATRICES)
        return self.dice.choice(MEASURES if term.endswith(("diff", "covrange")) else FACTORS + TWO_LEVELS)

    def term(self, name: str, kind: str) -> str:
        written: list[str] = []
        by_position = True
        for argument in self.registry[name]["arguments"]:
            key = argument["name"]
            needed = argument["default"] is None or key in ALWAYS_GIVEN
            given = needed or self.dice.random() < (0.1 if key in ("base", "keep") else 0.4)
            if (name, key) == ("triadcensus", "d") or (key == "beta" and "alpha" in "".join(written)):
                continue
            by_position = by_position and given and (not written or self.dice.random() < 0.4)
            keyword = "fix" if key == "fixed" and self.dice.random() < 0.3 else key
            if given:
                written.append(("" if by_position and key != "alpha" else keyword + "=") + self.value(name, key, kind))
        called = self.dice.choice([name, name, *self.registry[name]["aliases"]])
        return f"{called}({', '.join(written)})" if written else called

    def interaction(self) -> str:
        return self.dice.choice(PLAIN) + self.dice.choice(":*") + self.dice.choice(PLAIN)

    def formula(self, first: str, kind: str, most_terms: int) -> str:
        terms = [self.term(first, kind)]
        for _ in range(self.dice.randrange(most_terms)):
            plain = self.dice.random() < 0.8
            terms.append(self.term(self.dice.choice(self.suited(kind)), kind) if plain else self.interaction())
        return self.dice.choice([" + ", "+", " +\n  ", " + # a comment\n  "]).join(terms)
