#!/usr/bin/env python3
"""Compares multiplex and pooled models with R's ergm.multi: statistics, or fits and their CPU time on one thread."""
import argparse
import csv
import itertools
import math
import random
import resource
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from programs import KINDS, ask_ergmpi, ask_statnet, write_table

CLASSES = Path(__file__).resolve().parents[2] / "jobs" / "data" / "classes"
LOGIC = ["~a", "~`2`", "~a & b", "~a | c", "~a & !b", "~xor(a, b)", "~a + b + c >= 2", "~(a + b) / 2", "~.",
         "c(~a, ~b)", "list(3 ~ a, -1 ~ (b & !a))"]
PATHS = ["Ls.path=~b", "Ls.path=c(~a, ~b)", "Ls.path=c(~a | c, ~a & !b)"]
LINEAR_MODELS = ["~log(n)", "~0 + town", "~town * budget", "~town:budget", "~I(budget > 2) + poly(budget, 2)",
                 "~0 + factor(.NetworkID)", '~budget, subset=~town == "x", label="own"', "subset=c(1, 3)"]


@dataclass(frozen=True)
class Case:
    folder: Path
    kind: str
    several: str
    formula: str

    def job(self, fit: bool) -> dict[str, Any]:
        return {**vars(self), "folder": str(self.folder), "fit": fit}

    def options(self) -> list[str]:
        return [f"--edges={self.folder}/ties.csv", f"--nodes={self.folder}/actors.csv", f"--{self.kind}",
                f"--{self.several}=part", f"--model={self.formula}"]


def layer_terms(kind: str) -> list[str]:
    inner = {"directed": "mutual + ttriple + idegree(0:2)", "undirected": "triangle + degree(0:2)",
             "bipartite": "b1star(2) + b2degree(0:1)"}[kind]
    terms = [f'L(~edges + nodematch("level") + {inner}, {layers})' for layers in LOGIC]
    terms += ["edges + " + inner, "CMBL", "CMBL(c(~a, ~b | c))"]
    types = ["OTP", "ITP", "OSP", "ISP"] if kind == "directed" else ["OTP"]
    for path in PATHS if kind == "bipartite" else []:
        terms += [f"{mode}dspL(0:3, {path}) + gw{mode}dspL(0.4, TRUE, {path})" for mode in ("b1", "b2")]
    for path, way, order in itertools.product(PATHS, types, ["FALSE", "TRUE"]) if kind != "bipartite" else []:
        if order == "TRUE" and way in ("OSP", "ISP"):
            continue  # ergm.multi 0.3.0 departs from its help there, and gives negative counts
        rest = f'type="{way}", {path}, L.in_order={order}'
        terms += [f"espL(0:3, L.base=~a, {rest}) + dspL(0:3, {rest}) + gwnspL(0.4, TRUE, L.base=~c, {rest})"]
    for star, distinct in itertools.product(["out", "in", "path"], ["TRUE", "FALSE"]) if kind != "bipartite" else []:
        terms += [f'twostarL(c(~a, ~b), "{star}", {distinct}) + twostarL(c(~a, ~a | c), "{star}", {distinct})']
    if kind == "directed":
        terms += ["L(~edges + mutual + ctriple, ~a & t(b)) + L(~ostar(2), ~a | t(a))", "mutualL(Ls=c(~a, ~a))"]
        terms += [f"mutualL({levels}Ls=c(~a, ~b | c))"
                  for levels in ["", '"level", ', '"level", diff=TRUE, ', 'by="level", ']]
    return terms


def random_parts(folder: Path, kind: str, sizes: dict[str, int], own_actors: bool, dice: random.Random) -> Path:
    folder.mkdir()
    actors: list[tuple[object, ...]] = []
    ties: list[tuple[object, ...]] = []
    for place, (name, size) in enumerate(sizes.items()):
        first_mode = size // 2 if kind == "bipartite" else size
        if own_actors or not actors:
            actors += [(actor, "FM"[actor % 3 % 2], 1 + (actor >= first_mode), "xy"[place % 2], place + 0.5,
                        *[name] * own_actors) for actor in range(size)]
        pairs = itertools.product(range(first_mode), range(first_mode % size, size))
        ties += [(tail, head, name) for tail, head in pairs
                 if (tail < head or (kind == "directed" and tail > head)) and dice.random() < 0.25]
    write_table(folder / "actors.csv", "id,level,mode,town,budget" + ",part" * own_actors, actors)
    write_table(folder / "ties.csv", "from,to,part", ties)
    return folder


def read_rows(path: Path) -> list[list[str]]:
    with path.open() as table:
        return list(csv.reader(table))


def managers(folder: Path, source: Path) -> Path:
    """The relations are named a, b and c, as in the random multiplexes."""
    folder.mkdir()
    relations = zip("abc", ["advice", "friendship", "reports_to"])
    write_table(folder / "ties.csv", "from,to,part",
                [(*tie, part) for part, name in relations for tie in read_rows(source / f"{name}.csv")[1:]])
    write_table(folder / "actors.csv", "id,age,department,level,tenure", read_rows(source / "nodes.csv")[1:])
    return folder


def classes(folder: Path) -> Path:
    folder.mkdir()
    for source, name in [("edges.csv", "ties.csv"), ("nodes.csv", "actors.csv")]:
        header, *rows = read_rows(CLASSES / source)
        write_table(folder / name, ",".join(header).replace("class", "part"), rows)
    return folder


def statistics_cases(scratch: Path, krackhardt: Path | None) -> list[Case]:
    dice = random.Random(1)
    cases = [Case(krackhardt, "directed", "layer", term) for term in layer_terms("directed")] if krackhardt else []
    for kind in KINDS:
        layers = random_parts(scratch / f"{kind}-layers", kind, dict.fromkeys("abc", 12), False, dice)
        cases += [Case(layers, kind, "layer", term) for term in layer_terms(kind)]
        groups = random_parts(scratch / f"{kind}-groups", kind, dict(zip("abcdef", range(7, 13))), True, dice)
        cases += [Case(groups, kind, "by", f'N(~edges + nodematch("level") + meandeg + dsp(1), {model})')
                  for model in LINEAR_MODELS]
    return cases


def fit_cases(scratch: Path, krackhardt: Path | None) -> list[Case]:
    cases = [Case(classes(scratch / "classes"), "directed", "by",
                  'N(~edges, ~log(n)) + N(~mutual + nodematch("sex") + gwesp(0.5, fixed=TRUE))')]
    pairs = "L(~edges + mutual, ~a) + L(~edges + mutual, ~b) + L(~edges, ~c) + L(~edges, ~a & b)"
    for more in ["L(~edges, ~a & c) + mutualL(Ls=c(~a, ~b))", "gwespL(0.5, TRUE, L.base=~a, Ls.path=~b)"]:
        cases += [Case(krackhardt, "directed", "layer", f"{pairs} + {more}")] if krackhardt else []
    return cases


def same_statistics(program: str, case: Case, theirs: dict[str, Any]) -> bool:
    ours = ask_ergmpi(program, "stats", *case.options())
    expected = list(zip(theirs.get("names", []), theirs.get("values", [])))
    found = ours.get("statistics", [])
    same = len(found) == len(expected) > 0 and all(
        name == other and math.isclose(value, wanted, rel_tol=1e-9, abs_tol=1e-9)
        for (name, value), (other, wanted) in zip(found, expected))
    if not same:
        print(f"{case.folder.name}: {case.formula}\n  ergm.multi {expected or theirs}\n  ergmpi     {found or ours}")
    return same


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def same_fit(program: str, case: Case, theirs: dict[str, Any]) -> bool:
    """Ours is asked for the Monte Carlo errors that theirs reached with its defaults."""
    if "error" in theirs:
        print(f"{case.folder.name}: {case.formula}\n  ergm.multi: {theirs['error']}")
        return False
    precision = max(mc / error for mc, error in zip(theirs["mc_errors"], theirs["std_errors"]))
    before = cpu_seconds()
    ours = ask_ergmpi(program, "fit", *case.options(), "--threads=1", "--seed=1", f"--precision={precision}",
                      f"--loglik-precision={theirs['loglik_mc_error']}", f"--out={case.folder}/fit.h5",
                      "--overwrite")
    seconds = cpu_seconds() - before
    found = [dict(fields) for _, fields in ours["coefficients"]]
    apart = max(abs(own["estimate"] - value) / own["std_error"] for own, value in zip(found, theirs["values"]))
    errors = max(abs(math.log(own["std_error"] / error)) for own, error in zip(found, theirs["std_errors"]))
    loglik_error = math.hypot(ours["loglik_mc_error"], theirs["loglik_mc_error"])
    print(f"{case.folder.name}: {case.formula}\n  estimates within {apart:.2f} standard errors, errors within "
          f"{errors:.0%}, log-likelihood {ours['loglik']:.2f} and {theirs['loglik']:.2f} (MC error {loglik_error:.2f})"
          f"\n  {seconds:.2f} s against {theirs['seconds']:.1f} s: {theirs['seconds'] / seconds:.0f}x, "
          f"at a precision of {precision:.3f}")
    same_names = [name for name, _ in ours["coefficients"]] == list(theirs["names"])
    return same_names and apart < 0.25 and errors < 0.2 and abs(ours["loglik"] - theirs["loglik"]) < 4 * loglik_error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("what", choices=["stats", "fits"])
    parser.add_argument("--managers", type=Path, help="a folder with Krackhardt's managers: a file for each relation")
    arguments = parser.parse_args()
    fits = arguments.what == "fits"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        krackhardt = managers(scratch / "managers", arguments.managers) if arguments.managers else None
        cases = (fit_cases if fits else statistics_cases)(scratch, krackhardt)
        answers = ask_statnet([case.job(fits) for case in cases], "networks.R")
        agreeing = sum((same_fit if fits else same_statistics)(arguments.program, case, answer)
                       for case, answer in zip(cases, answers))
    print(f"{agreeing} of {len(cases)} models agree.")
    return 0 if agreeing == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
