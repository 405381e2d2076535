"""The example networks, as options."""
import csv
from pathlib import Path

from support import ROOT

JOBS = ROOT / "jobs"


def example(name: str, kind: str) -> list[str]:
    folder = JOBS / "data" / name
    return ["--edges", str(folder / "edges.csv"), "--nodes", str(folder / "nodes.csv"), kind]


FLORENTINE = example("florentine", "--undirected")
SAMPSON = example("sampson", "--directed")

# A job with every stage of a fit, in a fraction of a second, and one that takes days.
SHORT_FIT = ["fit", "--job", str(JOBS / "school.ini"), "--seed", "1", "--chains", "4", "--precision", "0.2",
             "--loglik-precision", "0.5", "--gof-draws", "20"]
ENDLESS = ["simulate", *FLORENTINE, "--model", "edges + triangle", "--coef=-1.7,0.1", "--burnin", "0",
           "--interval", "1e7", "--draws", "1e6"]

# Actors and levels whose names are markup, formulas, or simply long.
AWKWARD_NAMES = ["<script>", "=1+1", "</svg><img src=x>", "a&b \"c\"", "@sum(1)", "-2+3", "Łódź 北京", "007"]
AWKWARD_LEVELS = ["<b>bold", "=2+2 " + "and a very long name " * 5 + "too"]


def awkward_network(folder: Path) -> list[str]:
    """Writes it there, and returns its options."""
    ties = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (4, 5), (3, 5), (5, 6), (6, 7), (1, 7), (0, 4), (2, 6)]
    tables = {"nodes": [("id", "team"), *((name, AWKWARD_LEVELS[i % 2]) for i, name in enumerate(AWKWARD_NAMES))],
              "edges": [("from", "to"), *((AWKWARD_NAMES[i], AWKWARD_NAMES[j]) for i, j in ties)]}
    for name, rows in tables.items():
        with open(folder / f"{name}.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return ["--edges", "edges.csv", "--nodes", "nodes.csv", "--undirected"]
