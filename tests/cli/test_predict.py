"""Predictions from the command line."""
import math

from examples import FLORENTINE, SAMPSON
from support import ProgramTest, mpirun


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


class PredictTest(ProgramTest):
    def test_a_saved_fit_by_actor_name(self) -> None:
        fit = self.json("fit", *FLORENTINE, "--model", 'edges + nodecov("wealth")')["coefficients"]
        medici_and_strozzi = logistic(fit["edges"]["estimate"] + (103 + 146) * fit["nodecov.wealth"]["estimate"])
        everything = self.json("predict", "--from", "fit.h5", "--change", "nodecov.wealth=249", "--change", "1,249")
        self.assertEqual(len(everything["dyads"]), 120)
        self.assertAlmostEqual(everything["mean_probability"], 20 / 120)
        for stated in everything["stated"]:
            self.assertAlmostEqual(stated["probability"], medici_and_strozzi)

        pairs = self.write("pairs.csv", "from;to\nStrozzi;Medici\n")
        (dyad,) = self.json("predict", "--from", "fit.h5", "--pairs", pairs, "--separator", "semicolon")["dyads"]
        self.assertEqual([dyad["from"], dyad["to"], dyad["observed"]], ["Medici", "Strozzi", 0])
        self.assertAlmostEqual(dyad["conditional"], medici_and_strozzi)
        self.assertAlmostEqual(dyad["std_error"], everything["stated"][0]["std_error"])
        self.assertEqual(len(self.json("predict", "--from", "fit.h5", "--actor", "Pucci")["dyads"]), 15)

    def test_mistakes_are_named(self) -> None:
        model = ["predict", *FLORENTINE, "--model", "edges + triangle", "--coef=-2,0.1"]
        self.assertIn("Did you mean 'Medici'", self.refusal(*model, "--actor", "Medicci"))
        self.assertIn("line 2", self.refusal(*model, "--pairs", self.write("pairs.csv", "from,to\nMedici,Borgia\n")))
        self.assertIn("Did you mean 'triangle'", self.refusal(*model, "--change", "triangles=1"))
        self.assertIn("needs 2 numbers", self.refusal(*model, "--change", "1"))

    def test_an_infinite_estimate_carries_through(self) -> None:
        self.write("nodes.csv", "id,team\na,x\nb,x\nc,y\nd,y\n")
        self.ergmpi("fit", "--edges", self.write("edges.csv", "from,to\na,c\nb,d\nb,c\n"), "--nodes", "nodes.csv",
                    "--undirected", "--model", 'edges + nodematch("team")')
        found = self.json("predict", "--from", "fit.h5", "--change", "nodematch.team=1")
        self.assertEqual([round(dyad["conditional"], 6) for dyad in found["dyads"]], [0, 0.75, 0.75, 0.75, 0.75, 0])
        self.assertAlmostEqual(found["dyads"][1]["std_error"], math.sqrt(0.75 * 0.25 / 4), places=6)
        self.assertEqual(found["stated"][0]["log_odds"], "-Inf")
        self.assertIsNone(found["marginal_effects"]["nodematch.team"]["estimate"])

    def test_ranks_give_the_same_bits(self) -> None:
        model = ["predict", *SAMPSON, "--model", "edges + mutual + gwesp(0.2, fixed=TRUE)", "--coef=-2,2,0.2",
                 "--draws", "200", "--seed", "1", "--chains", "4", "--threads", "1"]
        self.assertEqual(self.json(*model), self.json(*model, launch=mpirun(2)))

    def test_a_large_network_needs_no_pass_over_its_dyads(self) -> None:
        actors = 100_000
        self.write("nodes.csv", "id,size\n" + "".join(f"a{i},{i / actors}\n" for i in range(actors)))
        self.write("edges.csv", "from,to\n" + "".join(f"a{i},a{i + 1}\n" for i in range(0, actors, 10)))
        model = ["predict", "--edges", "edges.csv", "--nodes", "nodes.csv", "--undirected", "--model",
                 'edges + nodecov("size")', "--coef=-12,1"]
        found = self.json(*model)
        self.assertEqual(len(found["dyads"]), actors / 10)
        effect = found["marginal_effects"]["nodecov.size"]
        self.assertAlmostEqual(effect["estimate"], math.exp(-12) * (math.e - 1) ** 2, delta=5 * effect["mc_error"])
        self.assertLess(effect["mc_error"], 0.01 * effect["estimate"])
        self.assertIn("4999950000 dyads", self.refusal(*model, "--all", launch=["prlimit", "--as=8000000000"]))
