"""Kills a random rank at random moments. Every rerun must give the bits of a clean run.

It takes minutes, so tests/run leaves it out:   cd tests/cli && python3 -m unittest kill_ranks
KILLS sets how many kills must strike a running job (default 50), and SEED the seed of their moments.
"""
import itertools
import os
import random
import signal
import time

from examples import JOBS
from support import PATIENCE_SECONDS, ProgramTest, mpirun, ranks_of, wait_until

COMMANDS = [
    ["fit", "--job", str(JOBS / "school.ini")],
    ["roles", "--job", str(JOBS / "firm.ini")],
    ["sweep", "--size", "12", "--undirected", "--model", "edges + triangle", "--grid", "edges=-3:-1:4",
     "--grid", "triangle=0:0.3:4"],
    ["study", "--size", "12", "--undirected", "--model", "edges + gwesp(0.25, fixed=TRUE)", "--grid", "edges=-1.5",
     "--grid", "gwesp.fixed.0.25=0,0.3", "--replicates", "8"],
]
SETTINGS = ["--seed", "1", "--chains", "4", "--checkpoint-every", "0.02"]


class KillTest(ProgramTest):
    def test_random_kills(self) -> None:
        self.random = random.Random(os.environ.get("SEED", "1"))
        seconds = [self.clean_run(command) for command in COMMANDS]
        kills = 0
        for command, duration in itertools.cycle(zip(COMMANDS, seconds)):
            if kills >= int(os.environ.get("KILLS", "50")):
                break
            struck = self.troubled_run(command, duration)
            kills += struck
            print(f"{command[0]}: the bits of a clean run after {struck} kills ({kills} so far)", flush=True)

    def clean_run(self, command: list[str]) -> float:
        started = time.monotonic()
        self.ergmpi(*command, *SETTINGS, "--out", f"{command[0]}.h5")
        return time.monotonic() - started

    def troubled_run(self, command: list[str], duration: float) -> int:
        """Kills a job up to three times before letting it finish, and returns how often."""
        out = self.folder / "killed.h5"
        kills = 0
        while kills < 3 and not out.exists():
            kills += self.kill_once([*command, *SETTINGS, "--out", out.name], self.random.uniform(0, duration))
        if out.exists():  # whatever has the result's name is whole, even straight after a kill
            self.assert_same_bits(f"{command[0]}.h5", out.name)
        self.ergmpi(*command, *SETTINGS, "--out", out.name, launch=mpirun(self.random.randint(1, 4)))
        self.assert_same_bits(f"{command[0]}.h5", out.name)
        out.unlink()
        return kills

    def kill_once(self, arguments: list[str], delay: float) -> bool:
        lock = self.folder / "killed.h5.lock"
        lock.unlink(missing_ok=True)  # so that it tells when this run is past MPI's start
        job = self.start(*arguments, launch=mpirun(self.random.randint(2, 4)))
        wait_until(lambda: lock.exists() or job.poll() is not None)
        time.sleep(delay)
        try:
            os.kill(self.random.choice(list(ranks_of(job).values())), signal.SIGKILL)
        except (IndexError, ProcessLookupError):
            pass  # the job was quicker
        _, messages = job.communicate(timeout=PATIENCE_SECONDS)
        self.assertIn(job.returncode, [0, 128 + signal.SIGKILL], messages)
        return job.returncode != 0
