"""Batches of fits, and compare."""
import math

from examples import FLORENTINE, JOBS, SAMPSON
from support import ProgramTest, mpirun

QUICK = ["--seed", "1", "--precision", "0.1"]


class BatchTest(ProgramTest):
    def test_a_fit_of_a_batch_is_the_fit_alone(self) -> None:
        gwesp = "gwesp(0.25, fixed=TRUE)"
        models = self.write("models.txt", f"# two\nedges\nclosure <- net ~ edges +  # goes on\n  {gwesp}\n")
        batch = self.json("fit", *FLORENTINE, "--models", models, *QUICK, "--gof", "--chains=3", "--out", "b.h5",
                          launch=mpirun(3))
        alone = self.json("fit", *FLORENTINE, "--model", f"edges + {gwesp}", *QUICK, "--gof", "--chains=3")
        self.assertEqual([fit["name"] for fit in batch["fits"]], ["1", "closure"])
        for field in ["coefficients", "loglik", "gof"]:
            self.assertEqual(batch["fits"][1][field], alone[field])
            self.assertEqual(self.json("show", "b.h5:closure")[field], alone[field])

    def test_from_addresses_one_fit(self) -> None:
        self.ergmpi("fit", *FLORENTINE, "--model", "edges", "--model", 'edges + nodecov("wealth")')
        self.assertEqual(len(self.json("simulate", "--from", "fit.h5:2", "--out", "s.h5")["statistics"]), 2)
        self.assertIn("another job", self.refusal("simulate", "--from", "fit.h5:1", "--out", "s.h5"))
        self.assertIn("fit.h5:1", self.refusal("simulate", "--from", "fit.h5"))
        self.assertIn("no fit '3'", self.refusal("show", "fit.h5:3"))

    def test_one_failure_does_not_stop_the_rest(self) -> None:
        models = ["--model", "edges + density", "--model", "edges"]
        fits = self.json("fit", *FLORENTINE, "--model", "egdes", *models, "--model", "mutual", status=2)["fits"]
        self.assertEqual([fit["outcome"] for fit in fits], ["refused", "not_identified", "converged", "refused"])
        self.assertIn("Fit 1: No trustworthy estimate", self.ergmpi("fit", *FLORENTINE, *models, status=3).stderr)
        self.assertIn("No fit of the batch", self.refusal("fit", *FLORENTINE, "--model", "a", "--model", "b"))

    def test_each_network(self) -> None:
        self.write("ties.csv", "from,to,class\na,b,1/2\nb,c,1/2\nd,e,north\nf,g,north\n")
        fits = self.json("fit", "--edges", "ties.csv", "--undirected", "--each", "class", "--model", "edges")["fits"]
        self.assertEqual([fit["name"] for fit in fits], ["1/2", "north"])
        self.assertAlmostEqual(fits[0]["coefficients"]["edges"]["estimate"], math.log(2 / 1))
        self.assertAlmostEqual(self.json("show", "fit.h5:north")["coefficients"]["edges"]["estimate"], math.log(2 / 4))


class CompareTest(ProgramTest):
    def test_side_by_side(self) -> None:
        fitted = self.json("fit", "--job", str(JOBS / "florentine.ini"), *QUICK)["fits"]
        density, wealth, closure = self.json("compare", "fit.h5")["fits"]
        self.assertEqual((wealth["delta_aic"], wealth["aic_mc_error"]), (0, 0))
        self.assertAlmostEqual(density["delta_aic"], fitted[0]["aic"] - fitted[1]["aic"])
        self.assertEqual(closure["aic_mc_error"], 2 * fitted[2]["loglik_mc_error"])
        self.assertRegex(self.ergmpi("compare", "fit.h5").stdout, r"nodecov.wealth +0.0105 \(0.0047\)\* +0.01")
        self.assertIn(r"\begin{tabular}", self.ergmpi("compare", "fit.h5", "--format", "latex").stdout)

    def test_unlike_likelihoods_are_left_out(self) -> None:
        self.ergmpi("fit", *SAMPSON, "--model", "edges", "--out", "a.h5")
        for options, reason in [
            ([*FLORENTINE, "--model", "edges"], "another network"),
            ([*SAMPSON, "--model", "edges", "--constraints", '~blocks("group", levels2=1)'], "constraints"),
            ([*SAMPSON, "--model", "edges + mutual", "--method", "mple", "--errors", "naive"], "pseudo-likelihood"),
        ]:
            with self.subTest(reason):
                self.ergmpi("fit", *options, "--out", "b.h5", "--overwrite")
                self.assertIn(reason, self.ergmpi("compare", "a.h5", "b.h5").stderr)
                self.assertIsNone(self.json("compare", "a.h5", "b.h5")["fits"][1]["aic"])

    def test_the_order_of_actors_does_not_matter(self) -> None:
        for name, ties in [("a", "x,y\ny,z\nz,w\n"), ("b", "w,z\nz,y\ny,x\n")]:
            nodes = self.write("nodes.csv", "id\n" + "\n".join(sorted("wxyz", reverse=name == "a")))
            edges = self.write("ties.csv", "from,to\n" + ties)
            self.ergmpi("fit", "--edges", edges, "--nodes", nodes, "--undirected", "--model", "edges", "--out", name)
        self.assertEqual([fit["delta_aic"] for fit in self.json("compare", "a", "b")["fits"]], [0, 0])
