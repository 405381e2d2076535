"""What the command-line tests share. The environment variable ERGMPI names the program under test."""
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from results import differences

ROOT = Path(__file__).resolve().parents[2]
ERGMPI = os.path.abspath(os.environ.get("ERGMPI", ROOT / "build" / "ergmpi"))
ENVIRONMENT = {**os.environ, "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
if not shutil.which("ssh"):  # mpirun looks for it even when all of its ranks are local
    ENVIRONMENT["OMPI_MCA_plm_rsh_agent"] = "false"
PATIENCE_SECONDS = 300


def mpirun(ranks: int) -> list[str]:
    """The launcher's part of a command line. After a status other than 0, mpirun would otherwise linger."""
    return ["mpirun", "--oversubscribe", "--mca", "odls_base_sigkill_timeout", "0", "-n", str(ranks)]


def wait_until(condition: Callable[[], Any]) -> None:
    started = time.monotonic()
    while not condition():
        waited = time.monotonic() - started
        assert waited < PATIENCE_SECONDS, "waited in vain"
        time.sleep(min(0.005 + waited / 20, 0.5))


def end(process: subprocess.Popen[str]) -> None:
    """Ends a process that a test has left running. TERM lets a launcher take its ranks along."""
    if process.poll() is None:
        process.terminate()
    process.wait(timeout=PATIENCE_SECONDS)
    for pipe in filter(None, [process.stdin, process.stdout, process.stderr]):
        pipe.close()


def ranks_of(launcher: subprocess.Popen[str]) -> dict[int, int]:
    """The process of each rank that mpirun has started so far."""
    ranks = {}
    for environment in Path("/proc").glob("[0-9]*/environ"):
        try:
            if f"\nPPid:\t{launcher.pid}\n" in environment.with_name("status").read_text():
                rank = environment.read_bytes().split(b"OMPI_COMM_WORLD_RANK=")[1].split(b"\0")[0]
                ranks[int(rank)] = int(environment.parent.name)
        except (OSError, IndexError):
            continue  # it has ended, or is not yet a rank
    return ranks


class ProgramTest(unittest.TestCase):
    """Runs the program in a folder of the test's own."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="ergmpi-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def ergmpi(self, *arguments: str, status: int = 0, launch: Sequence[str] = ()) -> subprocess.CompletedProcess[str]:
        """Runs the program, after the words of `launch`, and checks its exit status."""
        done = subprocess.run([*launch, ERGMPI, *arguments], cwd=self.folder, env=ENVIRONMENT, capture_output=True,
                              text=True, stdin=subprocess.DEVNULL, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, *arguments: str, status: int = 0, launch: Sequence[str] = ()) -> Any:
        return json.loads(self.ergmpi(*arguments, "--json", status=status, launch=launch).stdout)

    def refusal(self, *arguments: str, launch: Sequence[str] = ()) -> str:
        """The message for bad input."""
        return self.ergmpi(*arguments, status=2, launch=launch).stderr

    def start(self, *arguments: str, launch: Sequence[str] = ()) -> subprocess.Popen[str]:
        """Starts the program and returns at once."""
        process = subprocess.Popen([*launch, ERGMPI, *arguments], cwd=self.folder, env=ENVIRONMENT, text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(end, process)
        return process

    def finish(self, process: subprocess.Popen[str], status: int) -> str:
        """Waits for a started program, checks its exit status, and returns what it said."""
        _, messages = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual(process.returncode, status, messages)
        return messages

    def saved_tasks(self, out: str) -> int:
        """How many tasks the checkpoint of an unfinished job holds."""
        if not (self.folder / f"{out}.checkpoint").exists():
            return 0
        return self.json("show", out).get("tasks", 0)

    def assert_same_bits(self, first: str, second: str) -> None:
        self.assertEqual(differences(self.folder / first, self.folder / second), [])
