"""Generated inputs: networks that ergmpi draws from known models."""
import math
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import h5py

from programs import write_table

BASE_SIZE = 150
# For each kind of network, its terms. Each has a coefficient for that many actors, and its growth with their logarithm,
# which keeps an actor's ties and triangles about the same at any size.
MODELS: dict[str, dict[str, tuple[float, float]]] = {
    "undirected": {"edges": (-4.9, -1), 'nodematch("grade")': (1.5, 0), 'nodematch("sex")': (0.5, 0),
                   "gwesp(0.25, fixed=TRUE)": (0.7, 1 / 3)},
    "directed": {"edges": (-4.7, -1), "mutual": (2.8, 1), 'nodematch("grade")': (1.1, 0),
                 'absdiff("income")': (-0.4, 0), "gwesp(0.25, fixed=TRUE)": (0.7, 1 / 6)},
    "bipartite": {"edges": (-3.8, -1), 'b1cov("income")': (0.3, 0), 'b2factor("sex")': (0.4, 0),
                  "gwb1degree(0.5, fixed=TRUE)": (-0.8, 0)},
}


@dataclass(frozen=True)
class Drawn:
    """A folder with actors.csv and ties.csv. Actors have a grade, a sex and an income."""
    folder: Path
    kind: str
    actors: int

    @property
    def model(self) -> str:
        return " + ".join(MODELS[self.kind])

    @property
    def coefficients(self) -> list[float]:
        return [base + growth * math.log(self.actors / BASE_SIZE) for base, growth in MODELS[self.kind].values()]

    def options(self) -> list[str]:
        return [f"--{self.kind}", f"--edges={self.folder}/ties.csv", f"--nodes={self.folder}/actors.csv"]

    def at_truth(self) -> list[str]:
        return ["--model", self.model, "--coef=" + ",".join(map(str, self.coefficients))]


def write_actors(network: Drawn) -> None:
    dice = random.Random(1)
    rows = ([actor, dice.randint(7, 12), dice.choice("FM"), round(dice.uniform(0, 3), 2),
             1 if 3 * actor <= 2 * network.actors else 2] for actor in range(1, network.actors + 1))
    columns = ["id", "grade", "sex", "income", *(["mode"] if network.kind == "bipartite" else [])]
    write_table(network.folder / "actors.csv", ",".join(columns), (row[:len(columns)] for row in rows))


def write_flows(network: Drawn) -> Path:
    """A continuous value for every dyad, which is partly its pair's."""
    dice = random.Random(3)
    pairs = [(i, j, dice.gauss(0, 1)) for i in range(1, network.actors + 1) for j in range(1, i)]
    path = network.folder.with_suffix(".flows")
    write_table(path, "from,to,flow", ((*ends, shared + dice.gauss(0, 2)) for i, j, shared in pairs
                                       for ends in ((i, j), (j, i))))
    return path


def draw_ties(program: str, network: Drawn, draws: int) -> list[list[list[int]]]:
    """That many networks from the model, as pairs of labels."""
    out = network.folder / "drawn.h5"
    sweeps = f"{200 * network.actors if network.actors < 10_000 else 60 * network.actors}"
    subprocess.run([program, "simulate", *network.options(), *network.at_truth(), f"--draws={draws}", "--chains=1",
                    "--burnin", sweeps, "--interval", sweeps, "--keep-networks", "--seed=1", "--quiet", f"--out={out}"],
                   check=True, capture_output=True)
    with h5py.File(out) as result:
        ties, offsets = result["networks/ties"][:] + 1, result["networks/offsets"][:]
    out.unlink()
    return [ties[begin:end].tolist() for begin, end in zip(offsets, offsets[1:])]


def drawn_network(program: str, scratch: Path, kind: str, actors: int, draws: int = 1) -> Drawn:
    """With several draws, ties.csv numbers them in a column `part`."""
    network = Drawn(scratch / f"{kind}-{actors}-{draws}", kind, actors)
    if network.folder.exists():
        return network
    network.folder.mkdir()
    write_actors(network)
    write_table(network.folder / "ties.csv", "from,to", [(1, actors)])
    dice = random.Random(2)
    rows = ((*tie, part + 1, 1 + int(dice.expovariate(0.7)))
            for part, ties in enumerate(draw_ties(program, network, draws)) for tie in ties)
    write_table(network.folder / "ties.csv", "from,to,part,count", rows)
    return network
