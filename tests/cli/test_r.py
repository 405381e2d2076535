"""The R package, installed into a library of its own. The environment variable RSCRIPT may name another R."""
import os
import shutil
import subprocess
import unittest

from examples import JOBS
from support import ENVIRONMENT, ERGMPI, PATIENCE_SECONDS, ROOT, ProgramTest

RSCRIPT = shutil.which(os.environ.get("RSCRIPT", "Rscript"))


@unittest.skipUnless(RSCRIPT, "R is not installed")
class RPackageTest(ProgramTest):
    def rscript(self, *arguments: str) -> None:
        done = subprocess.run([str(RSCRIPT), "--vanilla", *arguments], cwd=self.folder, capture_output=True, text=True,
                              env={**ENVIRONMENT, "ERGMPI": ERGMPI, "R_LIBS": str(self.folder / "library")},
                              timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_package_installs_and_drives_the_program(self) -> None:
        (self.folder / "library").mkdir()
        self.rscript("-e", "options(warn = 2); install.packages(commandArgs(TRUE), 'library', repos = NULL)",
                     str(ROOT / "drivers" / "r"))
        self.rscript(str(ROOT / "tests" / "r" / "client.R"), str(JOBS / "data"))
