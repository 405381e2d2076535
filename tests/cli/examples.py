"""The example networks, as options."""
from support import ROOT

JOBS = ROOT / "jobs"


def example(name: str, kind: str) -> list[str]:
    folder = JOBS / "data" / name
    return ["--edges", str(folder / "edges.csv"), "--nodes", str(folder / "nodes.csv"), kind]


FLORENTINE = example("florentine", "--undirected")
SAMPSON = example("sampson", "--directed")
