"""Random networks on disk, and the two programs that read them. The environment variable RSCRIPT names R."""
import json
import os
import random
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KINDS = ("undirected", "directed", "bipartite")
COVARIATES = ("near", "kin")


@dataclass(frozen=True)
class Network:
    """Actors have the attributes group, sex, grade, smokes and size. Of the covariates, kin is 0 or 1 and symmetric."""
    folder: Path
    kind: str

    def options(self) -> list[str]:
        covariates = [f"--covariate={name}={self.folder / name}.csv" for name in COVARIATES]
        return [f"--{self.kind}", f"--edges={self.folder}/ties.csv", f"--nodes={self.folder}/actors.csv", *covariates]

    def job(self, formula: str, **more: Any) -> dict[str, Any]:
        return {"folder": str(self.folder), "kind": self.kind, "formula": formula, **more}


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [[header], *rows]))


def random_network(folder: Path, kind: str, actors: int, ties: int, dice: random.Random) -> Network:
    first_mode = actors * 3 // 5 if kind == "bipartite" else actors

    def dyads(count: int, ordered: bool) -> list[tuple[int, int]]:
        found: set[tuple[int, int]] = set()
        while len(found) < count:
            tail, head = dice.randint(1, first_mode), dice.randint(1 + first_mode % actors, actors)
            if tail < head or (ordered and tail > head):
                found.add((tail, head))
        return sorted(found)

    def column(levels: Sequence[object]) -> list[object]:
        """Each mode has every level."""
        parts = [[*levels, *dice.choices(levels, k=size - len(levels))]
                 for size in (first_mode, actors - first_mode) if size > 0]
        return [cell for part in parts for cell in dice.sample(part, len(part))]

    folder.mkdir()
    directed = kind == "directed"
    columns = {"id": range(1, actors + 1), "group": column(["red", "green", "blue", "grey"]), "sex": column("FM"),
               "grade": column([8, 9, 10, 12]), "smokes": column(["TRUE", "FALSE"]),
               "size": [round(dice.uniform(0.5, 4), 3) for _ in range(actors)]}
    if kind == "bipartite":
        columns["mode"] = [1] * first_mode + [2] * (actors - first_mode)
    write_table(folder / "actors.csv", ",".join(columns), zip(*columns.values()))
    write_table(folder / "ties.csv", "from,to", dyads(ties, directed))
    near = [(*dyad, round(dice.uniform(0, 3), 2)) for dyad in dyads(ties, directed)]
    write_table(folder / "near.csv", "from,to,value", near)
    kin = dyads(2 * actors, False)
    kin += [(head, tail) for tail, head in kin if directed]
    write_table(folder / "kin.csv", "from,to,value", [(*dyad, 1) for dyad in kin])
    return Network(folder, kind)


def ask_statnet(jobs: list[dict[str, Any]], script: str = "jobs.R") -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        asked, answered = Path(scratch, "jobs.json"), Path(scratch, "answers.json")
        asked.write_text(json.dumps(jobs))
        path = Path(__file__).with_name(script)
        subprocess.run([os.environ.get("RSCRIPT", "Rscript"), path, asked, answered], check=True)
        return list(json.loads(answered.read_text()))


def ask_ergmpi(program: str, *arguments: str) -> dict[str, Any]:
    """The JSON with its objects as lists of pairs, since names may repeat; or the message for bad input."""
    done = subprocess.run([program, *arguments, "--json", "--quiet"], capture_output=True, text=True)
    if done.returncode == 2:
        return {"error": done.stderr.strip().splitlines()[-1]}
    if done.returncode != 0:
        raise RuntimeError(f"status {done.returncode} from {arguments}: {done.stderr}")
    return dict(json.loads(done.stdout, object_pairs_hook=list))
