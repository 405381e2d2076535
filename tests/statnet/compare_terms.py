#!/usr/bin/env python3
"""Checks that seeded random formulas on random networks get statnet's names and values. It needs R with ergm."""
import argparse
import collections
import itertools
import math
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

from programs import KINDS, ask_ergmpi, ask_statnet, random_network
from random_formulas import Formulas

# Where statnet goes on with a term that has no meaning, such as triangles between two modes or a level that is not.
POINTLESS = ("is for one-mode networks", "There is no level number", "SMALLEST has no meaning", "LARGEST has no",
             "Inside Symmetrize()", "leave it no statistics")


def verdict(ours: dict[str, Any], theirs: dict[str, Any]) -> tuple[str, str]:
    """The outcome, and what there is to say of it."""
    if "error" in theirs:
        return ("refused by both", "") if "error" in ours else ("refused by statnet alone", theirs["error"])
    expected = list(zip(theirs["names"], theirs["values"]))
    if "error" in ours:
        pointless = not expected or any(words in ours["error"] for words in POINTLESS)
        return ("refused as pointless" if pointless else "refused by ergmpi alone"), ours["error"]
    for got, wanted in itertools.zip_longest(ours["statistics"], expected, fillvalue=("nothing", 0)):
        if got[0] != wanted[0] or not math.isclose(float(got[1]), float(wanted[1]), rel_tol=1e-7, abs_tol=1e-7):
            return "different", f"ergmpi has {got} and statnet {wanted}"
    return "the same", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--formulas", type=int, default=300)
    parser.add_argument("--terms", type=int, default=3, help="the most in one formula")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    dice = random.Random(options.seed)
    formulas = Formulas(options.program, dice)

    with tempfile.TemporaryDirectory() as scratch:
        networks = {kind: [random_network(Path(scratch, f"{kind}{actors}"), kind, actors, ties, dice)
                           for actors, ties in ((15, 40), (24, 30), (30, 150))] for kind in KINDS}
        leads = [(name, kind) for kind in KINDS for name in formulas.suited(kind)]
        dice.shuffle(leads)
        cases = [(dice.choice(networks[kind]), formulas.formula(name, kind, options.terms))
                 for name, kind in itertools.islice(itertools.cycle(leads), options.formulas)]
        answers = ask_statnet([network.job(formula) for network, formula in cases])
        outcomes: collections.Counter[str] = collections.Counter()
        for (network, formula), theirs in zip(cases, answers):
            ours = ask_ergmpi(options.program, "stats", *network.options(), "--model", formula)
            outcome, detail = verdict(ours, theirs)
            outcomes[outcome] += 1
            if detail:
                print(f"{outcome}, on {network.folder.name}: {formula}\n    {detail}")
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    return 1 if outcomes["different"] + outcomes["refused by ergmpi alone"] else 0


if __name__ == "__main__":
    sys.exit(main())
