"""sweep, study and merge."""
import math

import h5py

from examples import FLORENTINE, JOBS
from results import differences
from support import ProgramTest, mpirun

TRIANGLES = ["--undirected", "--model", "edges + triangle"]
GRID = ["--grid", "edges=-2:0:3", "--grid", "triangle=0,0.5,1"]
SWEEP = ["sweep", "--size", "6", *TRIANGLES, *GRID]
SAMPLED = [*SWEEP, "--method", "sampled", "--precision", "0.05", "--seed", "1"]
STUDY = ["study", "--size", "6", *TRIANGLES, *GRID, "--replicates", "150", "--seed", "1"]


class SweepTest(ProgramTest):
    def test_an_exact_map_and_its_file(self) -> None:
        printed = self.json(*SWEEP)
        self.assertEqual(printed["method"], "exact")
        self.assertEqual([list(point["coef"].values()) for point in printed["points"][2:4]], [[-2, 1], [-1, 0]])
        uniform = printed["points"][6]
        self.assertAlmostEqual(uniform["mean"]["triangle"], 20 / 8)
        self.assertAlmostEqual(uniform["sd"]["edges"], math.sqrt(15) / 2)
        self.assertAlmostEqual(uniform["p_complete"], 2 ** -15)
        with h5py.File(self.folder / "sweep.h5") as result:
            sweep = result["sweep"]
            self.assertEqual(sweep["p_no_mle"][6], uniform["p_no_mle"])
            self.assertAlmostEqual(sweep["tie_count"][6, 3], math.comb(15, 3) / 2 ** 15)
            attainable = sweep["attainable"]
            self.assertEqual(attainable["count"][:].sum(), 2 ** 15)
            self.assertAlmostEqual(attainable["count"][:][attainable["hull"][:]].sum() / 2 ** 15, uniform["p_no_mle"])
        self.assertIn("P(no MLE)", self.ergmpi("show", "sweep.h5").stdout)

    def test_sampling_gives_the_same_bits_on_ranks(self) -> None:
        self.ergmpi(*SAMPLED, "--out", "one.h5", "--threads", "1")
        self.ergmpi(*SAMPLED, "--out", "three.h5", launch=mpirun(3))
        self.assertEqual(differences(self.folder / "one.h5", self.folder / "three.h5"), [])

    def test_the_neighbourhood_of_a_fit(self) -> None:
        fit = self.json("fit", *FLORENTINE, "--model", 'edges + nodecov("wealth")')["coefficients"]
        points = self.json("sweep", "--from", "fit.h5", "--precision", "0.03", "--seed", "1")["points"]
        self.assertEqual(len(points), 49)
        self.assertAlmostEqual(points[24]["mean"]["edges"], 20, delta=0.6)
        along = self.json("sweep", "--from", "fit.h5", "--grid", "edges=-3", "--precision", "0.1")["points"]
        self.assertEqual(along[0]["coef"], {"edges": -3, "nodecov.wealth": fit["nodecov.wealth"]["estimate"]})

    def test_untrusted_points_are_marked(self) -> None:
        done = self.ergmpi("sweep", "--size", "110", "--undirected", "--model", "edges", "--grid", "edges=3",
                           "--max-proposals", "1", "--seed", "1")
        self.assertIn("NOT TRUSTED", done.stdout)
        self.assertIn("1 of the 1 points", done.stderr)

    def test_faults_name_their_cause(self) -> None:
        base = ["--size", "6", *TRIANGLES, "--grid", "edges=0"]
        for arguments, words in [
            (["sweep", *base], "no value for triangle"),
            (["sweep", *base, "--grid", "triangel=0"], "Did you mean 'triangle'"),
            (["sweep", *base, "--grid", "edges=1"], "twice"),
            (["sweep", *base, "--grid", "triangle=0:1"], "FROM:TO:COUNT"),
            (["sweep", *base, "--grid", "triangle=0,Inf"], "finite"),
            (["sweep", *base, "--grid", "triangle=0:1:1e12"], "10 million"),
            (["sweep", "--size", "12", *TRIANGLES, *GRID, "--method", "exact"], "--method sampled"),
            ([*SWEEP, "--shard", "0/2"], "from 1 to N"),
            ([*SWEEP, "--method", "sampled", "--shard", "1/2"], "--seed"),
            ([*STUDY, "--estimators", "ols"], "'ols'"),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.refusal(*arguments))
        self.assertEqual(self.files(), [])

    def test_the_job_files_are_sound(self) -> None:
        for job in [*JOBS.glob("seven-*.ini"), *JOBS.glob("thirty-*.ini")]:
            with self.subTest(job.name):
                command = "study" if "study" in job.name else "sweep"
                self.assertTrue(self.json(command, "--job", str(job), "--dry-run")["dry_run"])


class StudyTest(ProgramTest):
    def test_summaries_follow_from_the_stored_replicates(self) -> None:
        point = self.json(*STUDY)["points"][7]
        with h5py.File(self.folder / "study.h5") as result:
            replicates = result["study/replicates"]
            has_mle = replicates["outcome"][:].reshape(9, 150, 2)[7, :, 1] == 0
            errors = replicates["estimate"][:].reshape(9, 150, 2, 2)[7, has_mle, 1, 1] - 0.5
        self.assertAlmostEqual(point["estimators"]["mle"]["bias"]["triangle"], errors.mean())
        self.assertAlmostEqual(point["estimators"]["mle"]["p_no_estimate"], 1 - has_mle.mean())
        self.assertGreaterEqual(point["estimators"]["mple"]["p_no_estimate"], 1 - has_mle.mean() - 1e-12)
        self.assertIn("Coverage", self.ergmpi("show", "study.h5").stdout)


class MergeTest(ProgramTest):
    def shards(self, command: list[str], count: int, stem: str = "shard") -> list[str]:
        names = [f"{stem}-{number}.h5" for number in range(1, count + 1)]
        for number, name in enumerate(names, 1):
            self.ergmpi(*command, "--shard", f"{number}/{count}", "--out", name, "--overwrite")
        return names

    def test_merged_shards_equal_one_job(self) -> None:
        for command in [[*SWEEP, "--seed", "1"], SAMPLED, STUDY]:
            with self.subTest(command):
                whole = self.json(*command, "--out", "whole.h5", "--overwrite")
                merged = self.json("merge", *reversed(self.shards(command, 4)), "--out", "merged.h5", "--overwrite")
                self.assertEqual(merged, whole)
                changed = differences(self.folder / "whole.h5", self.folder / "merged.h5")
                self.assertEqual([path for path in changed if not path.startswith(("/@", "/last_shard"))], [])

    def test_only_a_whole_set_is_merged(self) -> None:
        first, second = self.shards(SAMPLED, 2)
        stranger = self.shards([*SAMPLED[:-1], "2"], 2, "other")[1]
        self.ergmpi(*SWEEP)
        for paths, words in [([first], "missing: 2"), ([first, second, first], "both shard 1"),
                             ([first, stranger], "--seed was '1'"), (["sweep.h5"], "not a shard")]:
            with self.subTest(paths):
                self.assertIn(words, self.refusal("merge", *paths))
