#!/usr/bin/env python3
"""Times every term and constraint beside statnet, in effective samples per CPU second on one thread."""
import argparse
import json
import math
import random
import resource
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy

from programs import KINDS, Network, ask_ergmpi, ask_statnet, random_network
from random_formulas import Formulas

SIZES = {"small": (30, 75, 8000), "large": (1000, 2000, 1000)}  # actors, ties and statnet's draws
MORE_DRAWS = 4  # for ergmpi, whose time includes its start and its files
NEAR_ZERO = 1e-4  # as a coefficient, it keeps every model from degeneracy

PLAIN_ARGUMENTS = {
    "d": "1:2", "k": "2", "from": "3", "decay": "0.5", "fixed": "TRUE", "lambda": "2", "x": "kin", "mat": "diag(4)",
    "formula": "~kstar(2)", "formulas": "~kstar(2) + triangle", "filter": '~nodematch("sex")', "label": '"x"',
    "cycle k": "4", "smalldiff cutoff": "1", "S attrs": "~smokes", "Exp formula": "~meandeg",
    "For ...": "~kstar(k), k=2:3", "Prod formulas": "0.5 ~ kstar(2)", "absdiffcat attr": '"grade"',
}
LEFT_OUT = ("coincidence", "offset")  # the one has too many statistics, and the other does no counting
VARIANTS = {
    "undirected": ["gwesp(0.5)", "gwdegree(0.5)", 'degree(1:2, "sex", TRUE)', 'degree(1:2, "sex")', 'triangle("sex")',
                   'kstar(2, "sex")', "cycle(5)", 'nodecov("size"):nodematch("sex")'],
    "directed": [f'gw{name}(0.5, TRUE, type="{path}")' for name in ("esp", "dsp") for path in ("OTP", "RTP", "OSP")] + [
        "triadcensus", "threetrail", "cycle(4)", "triangle", "dyadcov(kin)", 'mutual("sex")', "transitiveties"],
    "bipartite": ["cycle(4)", 'b1nodematch("sex", alpha=0.5)'],
}
CONSTRAINTS = {
    "undirected": ["edges", "degrees", "bd(maxout=15)", 'blocks("sex", levels2=1)',
                   "fixedas(kin)", "fixallbut(kin)"],
    "directed": ["degrees", "odegrees", "idegrees", "bd(maxout=15, maxin=15)"],
    "bipartite": ["b1degrees", "b2degrees"],
}


@dataclass
class Case:
    kind: str
    term: str
    constraints: str = "."

    def label(self) -> str:
        return f"{self.term if self.constraints == '.' else '~' + self.constraints}, {self.kind}"


def plain_call(name: str, declared: dict[str, Any]) -> str:
    attribute = '"size"' if name.endswith(("cov", "diff", "covrange")) and name != "attrcov" else '"group"'
    keys = [argument["name"] for argument in declared["arguments"]
            if argument["default"] is None or argument["name"] in ("decay", "fixed")]
    values = [PLAIN_ARGUMENTS.get(f"{name} {key}", PLAIN_ARGUMENTS.get(key, attribute)) for key in keys]
    return f"{name}({', '.join(values)})" if values else name


def all_cases(formulas: Formulas) -> list[Case]:
    """Each term on the first kind of network that it suits."""
    kinds = {name: kind for kind in reversed(KINDS) for name in formulas.suited(kind) if name not in LEFT_OUT}
    cases = [Case(kind, plain_call(name, formulas.registry[name])) for name, kind in sorted(kinds.items())]
    cases += [Case(kind, term) for kind in KINDS for term in VARIANTS[kind]]
    return cases + [Case(kind, 'absdiff("size") + nodematch("group") + twopath', constraints)
                    for kind in KINDS for constraints in CONSTRAINTS[kind]]


def effective_size(series: Any) -> float:
    """By Geyer's initial positive sequence; infinite for a constant."""
    centred = numpy.asarray(series, dtype=float) - numpy.mean(series)
    if numpy.ptp(centred) < 1e-9:
        return math.inf
    covariances = numpy.fft.irfft(abs(numpy.fft.rfft(centred, 2 * len(centred))) ** 2)[:len(centred)]
    pairs = (covariances[0::2] + covariances[1::2]) / covariances[0]
    return float(len(centred) / max(1, 2 * pairs[:int(numpy.argmax(pairs <= 0))].sum() - 1))


def simulation_job(program: str, case: Case, network: Network, size: str) -> dict[str, Any]:
    actors, ties, draws = SIZES[size]
    formula = f"edges + {case.term}" if case.term != "edges" else 'edges + nodematch("sex")'
    count = len(ask_ergmpi(program, "stats", *network.options(), "--model", formula)["statistics"])
    dyads = actors ** 2 * {"undirected": 0.5, "directed": 1, "bipartite": 0.24}[case.kind]
    decay = [0.5] if case.term.endswith("(0.5)") else []
    coefficients = [math.log(ties / (dyads - ties)), *[NEAR_ZERO] * (count - 1), *decay]
    return network.job(formula, constraints=case.constraints, coefficients=coefficients, draws=draws,
                       interval=ties // 2, burnin=20 * ties)


def our_rate(program: str, network: Network, job: dict[str, Any], out: Path) -> float:
    def cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = cpu_seconds()
    answer = ask_ergmpi(
        program, "simulate", *network.options(), "--model", job["formula"], "--constraints", job["constraints"],
        "--coef=" + ",".join(map(str, job["coefficients"])), f"--draws={MORE_DRAWS * job['draws']}", "--chains=1",
        f"--interval={job['interval']}", f"--burnin={job['burnin']}", "--threads=1", "--seed=1", f"--out={out}")
    seconds = cpu_seconds() - start
    if "error" in answer:
        raise RuntimeError(answer["error"])
    with h5py.File(out) as result:
        drawn = result["chains/statistics"][0]
    out.unlink()
    return min(effective_size(drawn[:, 0]), effective_size(drawn[:, 1:].sum(axis=1))) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--match", nargs="+", default=[""], help="only the cases that hold one of these texts")
    parser.add_argument("--keep", type=Path, help="a JSON file of statnet's rates, which are measured if it lacks them")
    options = parser.parse_args()
    dice = random.Random(1)
    cases = [case for case in all_cases(Formulas(options.program, dice))
             if any(text in case.label() for text in options.match)]
    theirs = json.loads(options.keep.read_text()) if options.keep and options.keep.exists() else {}

    with tempfile.TemporaryDirectory() as scratch:
        networks = {(kind, size): random_network(Path(scratch, kind + size), kind, actors, ties, dice)
                    for kind in KINDS for size, (actors, ties, _) in SIZES.items()}
        runs = {f"{case.label()}, {size}": (network, simulation_job(options.program, case, network, size))
                for case in cases for size in SIZES for network in [networks[case.kind, size]]}
        unknown = [label for label in runs if label not in theirs]
        for label, answer in zip(unknown, ask_statnet([runs[label][1] for label in unknown]) if unknown else []):
            if "error" in answer:
                print(f"statnet cannot run {label}: {answer['error']}")
            else:
                theirs[label] = min(map(effective_size, answer["series"])) / answer["seconds"]
        if options.keep:
            options.keep.write_text(json.dumps(theirs, indent=0))
        ours = {label: our_rate(options.program, network, job, Path(scratch, "draws.h5"))
                for label, (network, job) in runs.items() if label in theirs}

    ratios = {label: rate / theirs[label] for label, rate in ours.items()}
    print(f"{'ratio':>7} {'ergmpi':>9} {'statnet':>9}")
    for label in sorted(ratios, key=ratios.__getitem__):
        print(f"{ratios[label]:7.1f} {ours[label]:9.0f} {theirs[label]:9.0f}  {label}")
    print(f"{len(ratios)} cases: geometric mean {statistics.geometric_mean(ratios.values()):.1f}, "
          f"{sum(ratio < 3 for ratio in ratios.values())} below 3")


if __name__ == "__main__":
    main()
