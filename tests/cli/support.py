"""What the command-line tests share. The environment variable ERGMPI names the program under test."""
import json
import os
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
ERGMPI = os.path.abspath(os.environ.get("ERGMPI", ROOT / "build" / "ergmpi"))
ENVIRONMENT = {**os.environ, "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
PATIENCE_SECONDS = 300


def mpirun(ranks: int) -> list[str]:
    """The launcher's part of a command line. After a status other than 0, mpirun would otherwise linger."""
    return ["mpirun", "--oversubscribe", "--mca", "odls_base_sigkill_timeout", "0", "-n", str(ranks)]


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
