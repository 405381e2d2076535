"""The installed program, its packages and its shell completion."""
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ENVIRONMENT, ERGMPI, ProgramTest

BUILD = Path(ERGMPI).parent


class InstallTest(ProgramTest):
    def output_of(self, *command: str | Path) -> str:
        done = subprocess.run(command, cwd=self.folder, env=ENVIRONMENT, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def assert_fits_the_example(self, prefix: Path) -> None:
        summary = self.output_of(prefix / "bin/ergmpi", "fit", "--job", prefix / "share/ergmpi/jobs/school.ini",
                                 "--seed", "1", "--precision", "0.2", "--no-loglik", "--gof-draws", "8")
        self.assertRegex(summary, r"nodematch.grade +[12]\.\d+ .*\*\*\*")
        self.assertTrue((prefix / "share/bash-completion/completions/ergmpi").stat().st_size)

    @unittest.skipUnless((BUILD / "cmake_install.cmake").exists(), "the program is not in its build folder")
    def test_install(self) -> None:
        self.output_of("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.assert_fits_the_example(self.folder / "prefix")

    @unittest.skipUnless((BUILD / "CPackConfig.cmake").exists() and shutil.which("dpkg-shlibdeps")
                         and "CONDA_PREFIX" not in ENVIRONMENT, "needs a build from Debian's packages")
    def test_debian_package(self) -> None:
        self.output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", self.folder)
        package, = self.folder.glob("ergmpi_*.deb")
        self.assertIn("libopenmpi", self.output_of("dpkg-deb", "--field", package, "Depends"))
        self.output_of("dpkg-deb", "--extract", package, "unpacked")
        self.assert_fits_the_example(self.folder / "unpacked/usr")

    def test_completion(self) -> None:
        script = self.write("completion", self.ergmpi("completion", "bash").stdout)

        def offers(*words: str) -> list[str]:
            ask = f'source ./{script}; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _ergmpi; echo "${{COMPREPLY[@]}}"'
            return self.output_of("bash", "-c", ask, "ergmpi", *words).split()

        self.assertEqual(offers("sim"), ["simulate"])
        self.assertEqual(offers("fit", "--prec"), ["--precision"])
        self.assertEqual(offers("fit", "--method", "m"), ["mple", "mcmle"])
        self.assertEqual(offers("fit", "--edges", ""), [])
