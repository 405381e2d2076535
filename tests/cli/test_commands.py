"""stats, fit, simulate, gof and terms: their options, and what they print."""
import math
import shutil

from examples import FLORENTINE, JOBS, SAMPSON
from support import ProgramTest

WEALTH = ["--model", 'edges + nodecov("wealth")']
CLOSURE = ["--model", "edges + gwesp(0.25, fixed=TRUE)", "--seed", "1", "--precision", "0.1"]


class StatsTest(ProgramTest):
    def test_counts_in_order_and_writes_nothing(self) -> None:
        statistics = self.json("stats", *FLORENTINE, "--model", "triangle + edges")["statistics"]
        self.assertEqual(list(statistics.items()), [("triangle", 3), ("edges", 20)])
        self.assertEqual(self.files(), [])

    def test_a_file_prints_the_same(self) -> None:
        plain = self.ergmpi("stats", *FLORENTINE, *WEALTH).stdout
        self.assertEqual(self.ergmpi("stats", *FLORENTINE, *WEALTH, "--out", "a.h5").stdout, plain)
        self.assertEqual(self.ergmpi("stats", "--from", "a.h5").stdout, plain)

    def test_a_decay_has_no_statistic(self) -> None:
        curved = self.json("stats", *FLORENTINE, "--model", "gwesp(0.25)")["statistics"]
        fixed = self.json("stats", *FLORENTINE, "--model", "gwesp(0.25, fixed=TRUE)")["statistics"]
        self.assertEqual(len(curved), 1)
        self.assertAlmostEqual(*curved.values(), *fixed.values())


class FitTest(ProgramTest):
    def test_closed_form(self) -> None:
        fit = self.json("fit", *FLORENTINE, "--model", "edges")
        loglik = 20 * math.log(1 / 6) + 100 * math.log(5 / 6)
        edges = fit["coefficients"]["edges"]
        self.assertEqual((fit["method"], fit["converged"]), ("exact", True))
        self.assertAlmostEqual(edges["estimate"], math.log(20 / 100))
        self.assertAlmostEqual(edges["z"], math.log(20 / 100) / math.sqrt(1 / 20 + 1 / 100), places=5)
        self.assertAlmostEqual(fit["null_deviance"], 240 * math.log(2))
        self.assertAlmostEqual(fit["bic"], math.log(120) - 2 * loglik)

    def test_run_rerun_and_show_print_the_same(self) -> None:
        command = ["fit", *FLORENTINE, *CLOSURE, "--gof", "--out", "a.h5"]
        first = self.ergmpi(*command).stdout
        for words in ["MC Error", "R-hat", "Residual Deviance", "on 118 degrees", "was fixed", "for espartners"]:
            self.assertIn(words, first)
        self.assertEqual(self.ergmpi(*command).stdout, first)
        self.assertEqual(self.ergmpi("show", "a.h5").stdout, first)
        self.assertEqual(self.files(), ["a.h5"])

    def test_offsets_and_infinite_coefficients_are_marked(self) -> None:
        model = ["--model", "offset(edges) + degree(9)", "--offset-coef=-1.6", "--method", "mple", "--errors", "naive"]
        done = self.ergmpi("fit", *FLORENTINE, *model)
        self.assertRegex(done.stdout, r"offset\(edges\) +-1.60000 +\(offset\)")
        self.assertRegex(done.stdout, r"degree9 +-Inf +\(statistic at its least\)")
        shown = self.json("show", "fit.h5")
        self.assertEqual(shown["coefficients"]["degree9"]["estimate"], "-Inf")
        self.assertIn(shown["warnings"][0], done.stderr)

    def test_a_failed_fit_keeps_its_diagnosis(self) -> None:
        done = self.ergmpi("fit", *FLORENTINE, "--model", "edges + density", "--gof", "--quiet", status=3)
        shown = self.json("show", "fit.h5", status=3)
        self.assertEqual((shown["converged"], shown["outcome"]), (False, "not_identified"))
        self.assertIsNone(shown["coefficients"]["edges"]["estimate"])
        self.assertIn(shown["diagnosis"], done.stderr)
        self.assertIn("--coef", self.refusal("simulate", "--from", "fit.h5"))

    def test_init_matches_by_name(self) -> None:
        self.ergmpi("fit", *FLORENTINE, *WEALTH, "--out", "a.h5")
        self.assertIn("1 of the 2", self.ergmpi("fit", *FLORENTINE, *CLOSURE, "--init", "a.h5").stderr)

    def test_options_are_checked_before_computing(self) -> None:
        for options, words in [
            (["--offset-coef=1"], "no offset()"),
            (["--target-stats=20"], "2 numbers, for edges"),
            (["--target-stats=20,NA"], "nodecov.wealth"),
            (["--init=1,2,3"], "has 3"),
            (["--init=absent.h5"], "absent.h5"),
            (["--tables", "degre"], "degree"),
            (["--errors", "naive"], "--method mple"),
            (["--no-loglik", "--loglik-precision", "1"], "contradict"),
        ]:
            with self.subTest(options):
                self.assertIn(words, self.refusal("fit", *FLORENTINE, *WEALTH, *options))
                self.assertEqual(self.files(), [])

    def test_dry_run_writes_nothing(self) -> None:
        simulate = ["simulate", *FLORENTINE, *WEALTH, "--coef=-2,0", "--dry-run", "--out", "a.h5"]
        small = self.json(*simulate)["memory_bytes"]["first_rank"]
        large = self.json(*simulate, "--draws", "1e7")["memory_bytes"]["first_rank"]
        self.assertGreater(large - small, 1e7 * 2 * 8)
        self.assertIn("Estimated memory", self.ergmpi("fit", *FLORENTINE, *CLOSURE, "--dry-run").stdout)
        self.assertIn("Estimated memory", self.ergmpi("roles", "--job", str(JOBS / "firm.ini"), "--dry-run").stdout)
        self.assertIn("absent", self.refusal("fit", *FLORENTINE, *CLOSURE, "--dry-run", "--out", "absent/a.h5"))
        self.assertEqual(self.files(), [])


class SimulateTest(ProgramTest):
    def test_from_needs_no_other_file(self) -> None:
        shutil.copytree(JOBS / "data" / "florentine", self.folder / "data")
        self.write("data/near.csv", "from,to,value\nMedici,Albizzi,2\nMedici,Pucci,1\nPazzi,Salviati,1\n")
        network = ["--edges", "data/edges.csv", "--nodes", "data/nodes.csv", "--undirected"]
        model = ["--covariate", "near=data/near.csv", "--model", 'edges + nodecov("wealth") + edgecov("near")']
        fit = self.json("fit", *network, *model)
        coefficients = ",".join(repr(one["estimate"]) for one in fit["coefficients"].values())
        direct = self.json("simulate", *network, *model, f"--coef={coefficients}", "--seed", "1")
        shutil.rmtree(self.folder / "data")
        saved = self.json("simulate", "--from", "fit.h5", "--seed", "1")
        self.assertEqual(saved["statistics"], direct["statistics"])
        self.assertAlmostEqual(saved["statistics"]["edges"]["mean"], 20, delta=1)
        self.assertIn("--coef", self.refusal("simulate", "--from", "fit.h5", "--model", "edges"))

    def test_monitored_terms_leave_the_model_alone(self) -> None:
        statistics = self.json("simulate", "--size", "6", "--undirected", "--model", "edges", "--coef=0", "--seed", "1",
                               "--monitor", "~triangle + gwesp(0.5)", "--draws", "4000")["statistics"]
        self.assertEqual(len(statistics), 3)
        self.assertAlmostEqual(statistics["triangle"]["mean"], 20 / 8, delta=0.25)

    def test_offsets_may_be_given_apart(self) -> None:
        command = ["simulate", *SAMPSON, "--model", 'offset(nodematch("group")) + edges', "--seed", "1"]
        apart = self.json(*command, "--coef=-1", "--offset-coef=-Inf")["statistics"]
        self.assertEqual(apart, self.json(*command, "--coef=-Inf,-1")["statistics"])
        self.assertEqual(apart["offset(nodematch.group)"]["mean"], 0)
        self.assertIn("2 numbers", self.refusal(*command, "--coef=-1"))

    def test_gof_of_a_saved_fit(self) -> None:
        self.ergmpi("fit", "--job", str(JOBS / "sampson.ini"), "--out", "a.h5")
        gof = self.json("gof", "--from", "a.h5", "--tables", "idegree,triadcensus", "--seed", "1")["gof"]
        self.assertEqual(sum(row["observed"] for row in gof["idegree"].values()), 18)
        self.assertAlmostEqual(sum(row["mean"] for row in gof["triadcensus"].values()), math.comb(18, 3))


class TermsTest(ProgramTest):
    def test_lists_and_explains(self) -> None:
        self.assertIn("nodematch", self.ergmpi("terms").stdout)
        explained = self.ergmpi("terms", "gwesp").stdout
        self.assertIn("decay", explained)
        self.assertNotIn("nodematch", explained)
        self.assertIn("triangle", self.refusal("terms", "traingle"))
