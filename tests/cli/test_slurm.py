"""The scripts of slurm/, submitted to a real Slurm."""
import os
import signal
import subprocess

from examples import FLORENTINE
from slurm import Slurm, needs_slurm
from support import ERGMPI, ProgramTest, wait_until

FIT = ["fit", *FLORENTINE, "--model", "edges + triangle", "--seed", "1", "--chains", "4", "--precision", "0.2",
       "--no-loglik", "--interval", "50000"]
SWEEP = ["sweep", "--size", "10", "--undirected", "--model", "edges + triangle", "--grid", "edges=-2:-1:3",
         "--grid", "triangle=0,0.1", "--precision", "0.1", "--seed", "1"]


@needs_slurm
class SlurmTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.slurm = Slurm(self)

    def submit_and_freeze(self, script: str, out: str) -> str:
        """Holds a job in mid-run, at no cost, until Slurm's warning wakes it: Slurm sends CONT ahead of that."""
        job = self.slurm.submit(script, *FIT, "--out", out, "--checkpoint-every", "0.05", options=("--ntasks=2",))
        wait_until((self.folder / f"{out}.checkpoint").exists)
        os.kill(int((self.folder / f"{out}.lock").read_text().split()[1]), signal.SIGSTOP)
        return job

    def test_jobs_stop_at_the_warning_and_resume(self) -> None:
        slurm = self.slurm
        by_hand = self.submit_and_freeze("job.sbatch", "by-hand.h5")
        requeued = self.submit_and_freeze("requeue.sbatch", "requeued.h5")
        for job in [by_hand, requeued]:
            slurm.run("scontrol", "update", f"JobId={job}", "TimeLimit=2")  # Slurm looks every 30 seconds
        wait_until(lambda: slurm.field(requeued, "Restarts") == "1")
        slurm.run("scontrol", "update", f"JobId={requeued}", "TimeLimit=60")

        self.assertEqual(slurm.status(by_hand), 75, slurm.log(by_hand))
        self.assertIn("Stopped on signal USR1", slurm.log(by_hand))
        self.assertFalse(self.json("show", "by-hand.h5")["finished"])
        again = slurm.submit("job.sbatch", *FIT, "--out", "by-hand.h5", options=("--ntasks=3",))
        self.assertEqual(slurm.status(again), 0, slurm.log(again))
        self.assertIn("Resuming", slurm.log(again))

        self.assertEqual(slurm.status(requeued), 0, slurm.log(requeued))
        self.assertRegex(slurm.log(requeued), "(?s)Stopped on signal USR1.*Resuming.*Wrote requeued.h5")

        self.ergmpi(*FIT, "--out", "whole.h5")
        self.assert_same_bits("whole.h5", "by-hand.h5")
        self.assert_same_bits("whole.h5", "requeued.h5")

    def test_srun_without_mpi_is_refused_once(self) -> None:
        done = subprocess.run([*self.slurm.enter, "srun", "--ntasks=3", ERGMPI, *FIT], env=self.slurm.environment,
                              capture_output=True, text=True, stdin=subprocess.DEVNULL)
        self.assertEqual((done.returncode, done.stderr.count("srun --mpi=pmix")), (2, 1), done.stderr)

    def test_an_array_and_its_merge_equal_one_job(self) -> None:
        array = self.slurm.submit("array.sbatch", "map", *SWEEP, options=("--array=1-3",))
        merge = self.slurm.submit("merge.sbatch", "map", options=(f"--dependency=afterok:{array}",))
        self.assertEqual(self.slurm.status(merge), 0)
        for shard in [1, 2, 3]:
            self.assertIn(f"Wrote map/shard-{shard}-of-3.h5", self.slurm.log(f"{array}_{shard}"))
        self.assertEqual(self.json("show", "map.h5"), self.json(*SWEEP))
