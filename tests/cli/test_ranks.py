"""Threads and MPI ranks: equal results, and failures that end every rank."""
import os
import signal
import subprocess
import unittest
from pathlib import Path

import h5py

from examples import ENDLESS, FLORENTINE, SAMPSON, SHORT_FIT
from support import ENVIRONMENT, ERGMPI, PATIENCE_SECONDS, ProgramTest, mpirun, ranks_of, wait_until

TEAM_TESTS = Path(ERGMPI).parent / "tests" / "test_parallel"


def is_running(process: int) -> bool:
    try:
        return "State:\tZ" not in Path(f"/proc/{process}/status").read_text()
    except OSError:
        return False


class SameBitsTest(ProgramTest):
    def test_on_threads_and_ranks(self) -> None:
        seeded = ["--seed", "1", "--chains", "5"]
        for command in [
            SHORT_FIT,
            ["fit", *SAMPSON, "--model", "edges + mutual + ttriple", "--method", "mple", *seeded],
            ["simulate", *FLORENTINE, "--model", "edges + triangle", "--coef=-1.7,0.1", "--keep-networks", *seeded],
        ]:
            with self.subTest(command):
                self.ergmpi(*command, "--overwrite", "--out", "alone.h5", "--threads", "1")
                self.ergmpi(*command, "--overwrite", "--out", "threads.h5", "--threads", "3")
                self.ergmpi(*command, "--overwrite", "--out", "ranks.h5", "--threads", "2", launch=mpirun(3))
                self.assert_same_bits("alone.h5", "threads.h5")
                self.assert_same_bits("alone.h5", "ranks.h5")

    def test_another_seed_differs(self) -> None:
        for seed in "12":
            self.ergmpi("simulate", *FLORENTINE, "--model", "edges", "--coef=-1", "--seed", seed, "--out", seed)
        self.assertRaisesRegex(AssertionError, "chains/statistics", self.assert_same_bits, "1", "2")

    def test_on_64_ranks(self) -> None:
        command = ["fit", *FLORENTINE, "--model", "edges + triangle", "--gof", "--seed", "1"]
        self.ergmpi(*command, "--out", "many.h5", "--threads", "1", launch=mpirun(64))
        self.ergmpi(*command, "--out", "alone.h5", "--chains", "64")
        self.assert_same_bits("alone.h5", "many.h5")
        with h5py.File(self.folder / "many.h5") as result:
            self.assertEqual([result.attrs[name] for name in ["ranks", "threads", "chains"]], [64, 1, 64])
            time = result["time"].attrs
            self.assertEqual(sorted(time), ["computing", "coordinating", "elapsed", "waiting", "writing"])
            self.assertGreater(min(time.values()), 0)
            self.assertAlmostEqual(time["computing"] + time["waiting"], 64 * time["elapsed"])

    @unittest.skipUnless(TEAM_TESTS.exists(), "the unit tests are not built")
    def test_the_team_itself(self) -> None:
        done = subprocess.run([*mpirun(3), TEAM_TESTS, "[ranks]"], env=ENVIRONMENT, capture_output=True, text=True,
                              timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class FailureTest(ProgramTest):
    def test_each_thing_is_said_once(self) -> None:
        for arguments, status, words in [
            (["--version"], 0, "ergmpi"),
            (["fit", "--egdes", "x"], 2, "no option"),
            (["fit", "--edges", "absent.csv", "--directed", "--model", "edges"], 2, "absent.csv"),
            (["fit", *FLORENTINE, "--model", 'edges + nodecov("welth")'], 2, "Did you mean"),  # met by every rank
            (["fit", *FLORENTINE, "--model", "edges + density", "--json"], 3, "Warning: No trustworthy estimate"),
        ]:
            with self.subTest(arguments):
                done = self.ergmpi(*arguments, status=status, launch=mpirun(3))
                self.assertEqual((done.stdout + done.stderr).count(words), 1)

    def test_a_killed_rank_leaves_no_other_behind(self) -> None:
        for victim in [0, 2]:
            with self.subTest(victim):
                job = self.start(*ENDLESS, "--out", f"{victim}.h5", "--checkpoint-every", "0.05", launch=mpirun(3))
                wait_until((self.folder / f"{victim}.h5.checkpoint").exists)
                ranks = ranks_of(job)
                os.kill(ranks[victim], signal.SIGKILL)
                self.finish(job, 128 + signal.SIGKILL)
                wait_until(lambda: not any(map(is_running, ranks.values())))
                self.assertNotIn(f"{victim}.h5", self.files())

    def test_a_launcher_without_mpi_is_refused(self) -> None:
        command = ["fit", *FLORENTINE, "--model", "edges"]
        for first, second in [
            (["SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID=0"], ["SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID=1"]),
            (["PMI_SIZE=2", "PMI_RANK=0"], ["PMI_SIZE=2", "PMI_RANK=1"]),  # as another MPI's mpirun sets them
        ]:
            with self.subTest(first):
                self.assertIn("srun --mpi=pmix", self.refusal(*command, launch=["env", *first]))
                self.assertEqual(self.refusal(*command, launch=["env", *second]), "")
                self.assertEqual(self.files(), [])

    def test_a_batch_shell_is_no_launcher(self) -> None:
        self.ergmpi("fit", *FLORENTINE, "--model", "edges", launch=["env", "SLURM_NTASKS=4", "SLURM_PROCID=0"])
