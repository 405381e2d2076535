"""The example networks, as options."""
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
