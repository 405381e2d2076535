"""ergmpi roles."""
import h5py

from examples import JOBS, SAMPSON, example
from support import ProgramTest, mpirun

FIRM = ["roles", *example("firm", "--directed"), "--model", "edges + mutual", "--seed", "1"]
JOB = ["roles", "--job", str(JOBS / "firm.ini"), "--seed", "1", "--roles", "1:3", "--starts", "9", "--bootstrap", "4"]


def coefficients(result: dict) -> list[float]:
    return [entry["estimate"] for role in result["roles"] for entry in role["coefficients"].values()]


class RolesTest(ProgramTest):
    def test_the_example_finds_the_advisers(self) -> None:
        found = self.json(*JOB)
        self.assertEqual([one["role_count"] for one in found["comparison"]], [1, 2, 3])
        self.assertEqual(found["bic"], min(one["bic"] for one in found["comparison"]))
        self.assertEqual(found["cross_tabs"]["position"], {"adviser": [0, 10], "lead": [8, 0], "member": [71, 1]})
        self.assertEqual((found["assignments"]["A0"], found["assignments"]["S1"]), (1, 2))
        self.assertEqual(sum(optimum["starts"] for optimum in found["optima"]), 9)
        self.assertEqual(self.json("show", "roles.h5"), found)
        self.assertRegex(self.ergmpi("show", "roles.h5").stdout, r"(?s)least BIC.*with 2 Roles.*adviser +0 +10")
        with h5py.File(self.folder / "roles.h5") as result:
            labels = result["roles/egos/labels"].asstr()[:]
            self.assertEqual(dict(zip(labels, result["roles/best/role"][:] + 1)), found["assignments"])
            self.assertEqual(result["roles/best/bootstrap/coefficients"].shape, (4, 2, 2))

    def test_same_bits_on_any_ranks_and_after_a_resume(self) -> None:
        job = [*JOB, "--chains", "4"]
        alone = self.json(*job, "--out", "alone.h5", "--threads", "1")
        self.assertEqual(self.json(*JOB, "--threads", "5"), alone)
        self.ergmpi(*job, "--out", "ranks.h5", launch=mpirun(3))
        self.assert_same_bits("alone.h5", "ranks.h5")
        for launch in [[], mpirun(2), []]:
            self.ergmpi(*job, "--out", "pieces.h5", "--wall-time", "0.001", status=75, launch=launch)
        self.assertGreater(self.saved_tasks("pieces.h5"), 0)
        self.assertIn("Resuming", self.ergmpi(*job, "--out", "pieces.h5", "--threads", "2").stderr)
        self.assert_same_bits("alone.h5", "pieces.h5")

    def test_init_takes_rows_or_an_earlier_result(self) -> None:
        best = self.json(*FIRM, "--roles", "2", "--starts", "6", "--out", "best.h5")
        for init in ["0, 2; 1,2;", "best.h5"]:
            again = self.json(*FIRM, f"--init={init}")
            self.assertEqual(again["starts"], 1)
            for estimate, expected in zip(coefficients(again), coefficients(best), strict=True):
                self.assertAlmostEqual(estimate, expected, places=3)

    def test_two_equal_waves_double_the_log_likelihood(self) -> None:
        ties = (JOBS / "data" / "sampson" / "edges.csv").read_text().splitlines()
        waves = self.write("waves.csv", "\n".join([ties[0] + ",year", *[f"{t},{y}" for y in (1, 2) for t in ties[1:]]]))
        model = ["--model", 'edges + mutual + nodematch("group")', "--roles", "1", "--cross-tab", "group"]
        once = self.json("roles", *SAMPSON, *model)
        twice = self.json("roles", "--edges", waves, *SAMPSON[2:], "--time", "year", *model)
        self.assertEqual((twice["egos"], twice["cross_tabs"]), (18, once["cross_tabs"]))
        self.assertAlmostEqual(twice["pseudo_loglik"], 2 * once["pseudo_loglik"])

    def test_given_networks_are_clustered_as_they_are(self) -> None:
        self.write("ties.csv", "from,to,class\na,b,path\nb,c,path\na,b,clique\nb,c,clique\na,c,clique\n")
        options = ["roles", "--edges", "ties.csv", "--undirected", "--by", "class", "--model", "edges", "--roles", "1"]
        fits = self.json(*options)["ego_fits"]
        self.assertEqual({name: (fit["ties"], fit["coefficients"]["edges"]["separated"]) for name, fit in fits.items()},
                         {"clique": (3, True), "path": (2, False)})
        self.assertIn("no --radius", self.refusal(*options, "--radius", "2"))

    def test_small_egos_are_dropped_and_listed(self) -> None:
        found = self.json(*FIRM, "--roles", "1", "--min-size", "10")
        self.assertTrue(found["dropped"])
        self.assertEqual(len({*found["dropped"], *found["assignments"]}), 90)
        self.assertEqual(min(fit["actors"] for fit in found["ego_fits"].values()), 10)

    def test_a_constant_term_gives_no_estimate(self) -> None:
        options = ["roles", *SAMPSON, "--model", "edges + odegree(17)"]
        self.assertIn("odegree17 is constant in every ego network", self.ergmpi(*options, status=3).stderr)
        self.assertFalse(self.json("show", "roles.h5", status=3)["converged"])

    def test_faults_name_their_cause(self) -> None:
        for options, words in [
            (["--roles", "91"], "more than the 90 ego networks"),
            (["--roles", "3:2"], "rising range"),
            (["--min-size", "99"], "the largest has"),
            (["--roles", "3", "--init=1,2;3,4"], "2 rows"),
            (["--init=1,2;3"], "edges, mutual"),
            (["--cross-tab", "postion"], "'position'"),
            (["--bootstrap", "1"], "at least 2"),
            (["--starts", "1e15"], "GB of memory"),
            (["--constraints", "~edges"], "only constraints that fix dyads"),
        ]:
            with self.subTest(options):
                self.assertIn(words, self.refusal(*FIRM, *options))
        self.assertEqual(self.files(), [])
