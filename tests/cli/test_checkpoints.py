"""Stopping and resuming, and what guards a result file."""
import os
import shutil
import signal

from examples import ENDLESS, FLORENTINE, JOBS, SHORT_FIT
from hosts import Host, needs_namespaces
from support import ProgramTest, mpirun, ranks_of, wait_until

STOP_AT_ONCE = ["--wall-time", "0.001"]  # after the first task
OFTEN = ["--checkpoint-every", "0.02"]


class ResumeTest(ProgramTest):
    def test_a_job_in_many_pieces_on_any_workers_has_the_bits_of_a_whole_one(self) -> None:
        self.ergmpi(*SHORT_FIT, "--out", "whole.h5")
        tasks = 0
        for launch in [[], mpirun(3), [], mpirun(2), *[[]] * 12]:
            done = self.ergmpi(*SHORT_FIT, "--out", "a.h5", *STOP_AT_ONCE, status=75, launch=launch)
            self.assertEqual(done.stderr.count("The same command line resumes"), 1)
            self.assertNotIn("a.h5", self.files())
            self.assertGreaterEqual(self.saved_tasks("a.h5"), tasks)
            tasks = self.saved_tasks("a.h5")
        self.assertGreater(tasks, 8)
        self.assertIn("Resuming", self.ergmpi(*SHORT_FIT, "--out", "a.h5", launch=mpirun(2)).stderr)
        self.assert_same_bits("whole.h5", "a.h5")
        self.assertEqual(self.files(), ["a.h5", "whole.h5"])

    def test_seed_chains_and_name_come_from_the_checkpoint(self) -> None:
        command = ["simulate", *FLORENTINE, "--model", "edges + triangle", "--coef=-1.7,0.1", "--interval", "5000"]
        self.ergmpi(*command, "--threads", "5", *STOP_AT_ONCE, status=75)
        seed = self.json(*command, "--threads", "1")["seed"]
        self.assertEqual(self.files(), ["simulate.h5"])
        self.ergmpi(*command, "--seed", str(seed), "--chains", "5")
        self.assert_same_bits("simulate.h5", "simulate-2.h5")

    def test_a_batch_keeps_its_finished_fits(self) -> None:
        command = ["fit", "--job", str(JOBS / "florentine.ini"), "--seed", "1", "--threads", "1"]
        self.ergmpi(*command, "--out", "a.h5", *STOP_AT_ONCE, status=75)
        self.assertEqual(self.saved_tasks("a.h5"), 1)
        for out in ["a.h5", "whole.h5"]:
            self.ergmpi(*command, "--out", out)
        self.assert_same_bits("whole.h5", "a.h5")

    def test_a_few_fits_take_turns_on_all_workers_and_resume_within_a_fit(self) -> None:
        command = ["fit", *FLORENTINE, "--model", "edges + triangle", "--model", "edges + kstar(2)", "--seed", "1"]
        self.ergmpi(*command, "--out", "a.h5", "--threads", "5", *STOP_AT_ONCE, status=75)
        batch = self.json(*command, "--out", "a.h5", launch=mpirun(2))["fits"]
        alone = self.json("fit", *FLORENTINE, "--model", "edges + kstar(2)", "--seed", "1", "--chains", "5")
        self.assertEqual(batch[1]["coefficients"], alone["coefficients"])

    def test_a_periodic_checkpoint_survives_a_kill(self) -> None:
        job = self.start(*ENDLESS, "--out", "a.h5", *OFTEN)
        wait_until(lambda: self.saved_tasks("a.h5"))
        self.assertIn("is running", self.ergmpi("show", "a.h5").stdout)
        job.kill()
        self.finish(job, -signal.SIGKILL)
        self.assertRegex(self.ergmpi("show", "a.h5").stdout, "(?s)has stopped.*'simulate' had run for")
        tasks = self.saved_tasks("a.h5")
        self.ergmpi(*ENDLESS, "--out", "a.h5", *STOP_AT_ONCE, status=75)
        self.assertGreater(self.saved_tasks("a.h5"), tasks)

    def test_show_follows_a_job_before_its_first_checkpoint(self) -> None:
        job = self.start(*ENDLESS, "--out", "a.h5")
        wait_until((self.folder / "a.h5.partial").exists)
        wait_until(lambda: "Stage: simulating" in self.ergmpi("show", "a.h5").stdout)
        job.kill()
        self.finish(job, -signal.SIGKILL)
        shown = self.json("show", "a.h5")
        self.assertEqual([shown[name] for name in ["finished", "running", "has_checkpoint"]], [False] * 3)

    def test_signals_stop_with_a_checkpoint(self) -> None:
        for stop in [signal.SIGUSR1, signal.SIGTERM, signal.SIGINT]:
            with self.subTest(stop.name):
                job = self.start(*ENDLESS, "--out", stop.name, "--threads", "2")
                wait_until((self.folder / f"{stop.name}.partial").exists)
                job.send_signal(stop)
                self.assertIn(f"on signal {stop.name[3:]}", self.finish(job, 75))
                self.assertTrue(self.json("show", stop.name)["has_checkpoint"])

    def test_a_signal_to_mpirun_or_to_any_rank_stops_them_all(self) -> None:
        for out, target in [("a.h5", lambda job: job.pid), ("b.h5", lambda job: ranks_of(job)[2])]:
            job = self.start(*ENDLESS, "--out", out, launch=mpirun(3))
            wait_until((self.folder / f"{out}.partial").exists)
            os.kill(target(job), signal.SIGUSR1)
            self.assertEqual(self.finish(job, 75).count("on signal USR1"), 1)


class GuardTest(ProgramTest):
    def stopped_job(self) -> list[str]:
        shutil.copytree(JOBS, self.folder / "jobs")
        command = ["fit", "--job", "jobs/school.ini", "--out", "a.h5", "--threads", "1", *STOP_AT_ONCE]
        self.ergmpi(*command, "--seed", "1", status=75)
        return command

    def test_another_jobs_checkpoint_is_refused_with_the_difference(self) -> None:
        command = self.stopped_job()
        self.assertIn("--seed was '1' and is now '2'", self.refusal(*command, "--seed", "2"))
        self.assertIn("--precision was '0.03' and is now '0.1'", self.refusal(*command, "--precision", "0.1"))
        edges = self.folder / "jobs/data/school/edges.csv"
        os.utime(edges, (0, 0))
        self.assertIn("Resuming", self.ergmpi(*command, status=75).stderr)
        edges.write_text(edges.read_text() + "p001,p160\n")
        self.assertIn("--edges had other contents", self.refusal(*command))
        self.assertNotIn("Resuming", self.ergmpi(*command, "--overwrite", status=75).stderr)

    def test_a_damaged_checkpoint_is_refused_and_kept(self) -> None:
        command = self.stopped_job()
        for path in [self.folder / "a.h5.checkpoint", self.folder / "a.h5.journal"]:
            sound = path.read_bytes()
            for damaged in [sound[:-1], sound[:-1] + bytes([sound[-1] ^ 1]), b""]:
                path.write_bytes(damaged)
                self.assertIn("is damaged", self.refusal(*command))
                self.assertEqual(path.read_bytes(), damaged)
            path.write_bytes(sound)
        self.assertIn("Resuming", self.ergmpi(*command, status=75).stderr)

    def test_a_finished_result_is_printed_again_and_never_replaced_unasked(self) -> None:
        command = ["fit", *FLORENTINE, "--out", "a.h5", "--model"]
        self.ergmpi(*command, "edges")
        written = (self.folder / "a.h5").read_bytes()
        self.assertIn("already holds", self.ergmpi(*command, "edges").stderr)
        self.assertIn("--model was 'edges'", self.refusal(*command, "density"))
        self.assertEqual((self.folder / "a.h5").read_bytes(), written)
        self.assertIn("density", self.ergmpi(*command, "density", "--overwrite").stdout)
        self.assertIn("not a job's result", self.refusal(*ENDLESS, "--out", self.write("thesis.tex", "text")))

    def test_not_even_overwrite_replaces_an_input(self) -> None:
        edges = self.write("ties.csv", "from,to\na,b\nb,c\n")
        self.assertIn("is an input", self.refusal("fit", "--edges", edges, "--directed", "--model", "edges",
                                                  "--out", f"./{edges}", "--overwrite"))

    def test_a_closed_pipe_leaves_the_result_and_nothing_else(self) -> None:
        job = self.start(*SHORT_FIT, "--checkpoint-every", "0")
        job.stdout.close()
        self.assertEqual(job.wait(), -signal.SIGPIPE)
        self.assertEqual(self.files(), ["fit.h5"])

    def test_two_jobs_cannot_write_one_result(self) -> None:
        job = self.start(*ENDLESS)
        wait_until((self.folder / "simulate.h5.partial").exists)
        self.assertIn(f"process {job.pid}", self.refusal(*ENDLESS, "--out", "simulate.h5", "--overwrite"))
        self.assertIn("simulate-2.h5", self.ergmpi(*ENDLESS, *STOP_AT_ONCE, status=75).stderr)

    def test_an_unwritable_out_is_refused_before_computing(self) -> None:
        (self.folder / "folder").mkdir()
        for out in ["absent/a.h5", "folder", f"{self.write('file', '')}/a.h5"]:
            self.assertIn(out, self.refusal(*ENDLESS, "--out", out))

    @needs_namespaces
    def test_a_full_disk_loses_nothing(self) -> None:
        host = Host(self, "node")
        (self.folder / "disk").mkdir()
        host.run("mount", "-t", "tmpfs", "-o", "size=1m", "none", "disk")
        command = [*SHORT_FIT, "--out", "disk/a.h5"]
        self.ergmpi(*command, *STOP_AT_ONCE, status=75, launch=host.enter)
        host.run("mount", "-o", "remount,size=48k", "disk")
        for launch in [[], [*mpirun(2), "--mca", "oob_tcp_if_include", "lo"]]:
            self.assertIn("No space left", self.ergmpi(*command, *OFTEN, status=1, launch=host.enter + launch).stderr)
            self.assertEqual(host.run("ls", "disk").split(), ["a.h5.checkpoint", "a.h5.journal"])
        host.run("mount", "-o", "remount,size=20m", "disk")
        self.assertIn("Resuming", self.ergmpi(*command, launch=host.enter).stderr)
        host.run("cp", "disk/a.h5", ".")
        self.ergmpi(*SHORT_FIT, "--out", "whole.h5")
        self.assert_same_bits("whole.h5", "a.h5")
