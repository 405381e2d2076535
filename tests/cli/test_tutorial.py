"""The tutorial's commands, as a reader would type them."""
import re
import subprocess

from support import ENVIRONMENT, ERGMPI, PATIENCE_SECONDS, ROOT, ProgramTest

# Stands in for sbatch and srun: it drops their options and runs the rest. test_slurm.py has the real ones.
WITHOUT_SLURM = """#!/bin/bash
while [[ $1 == --* ]]; do shift; done
[[ $1 != *.sbatch ]] || set -- bash "$@"
exec "$@"
"""


class TutorialTest(ProgramTest):
    def test_its_commands_run_and_say_what_it_says(self) -> None:
        tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
        for name in ["sbatch", "srun"]:
            (self.folder / self.write(f"build/{name}", WITHOUT_SLURM)).chmod(0o755)
        (self.folder / "build" / "ergmpi").symlink_to(ERGMPI)
        for name in ["jobs", "slurm"]:
            (self.folder / name).symlink_to(ROOT / name)

        script = "".join(re.findall(r"^```sh\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE))
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=ENVIRONMENT, capture_output=True, text=True,
                              timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, 0, done.stderr)
        for line in re.findall(r"^(?:edges|nodematch\.\w+|triangle)  +[-\d].*", tutorial, re.MULTILINE):
            self.assertIn(line, done.stdout)
        pages = {path.stem: path.read_text(encoding="utf-8") for path in self.folder.glob("tutorial/*.html")}
        self.assertIn("does not reproduce the shared partners of ties", pages["similar"])
        self.assertNotIn("does not reproduce the shared partners of ties", pages["closure"])
        self.assertIn("The fit converged", pages["final"])
