"""Counts and continuous ties, from their files to their reports."""
import csv
import math

import h5py

from examples import JOBS
from support import ProgramTest, mpirun

QUICK = ["--seed", "1", "--chains", "4", "--precision", "0.2", "--loglik-precision", "0.5", "--gof-draws", "20"]
LETTERS = ["fit", "--job", str(JOBS / "letters.ini"), *QUICK]
FLOWS = ["gergm", "--job", str(JOBS / "flows.ini"), *QUICK]


class CountFileTest(ProgramTest):
    def counts(self, rows: str, reference: str = "Poisson") -> list[str]:
        return ["--edges", self.write("ties.csv", "from,to,n\n" + rows), "--undirected", "--response", "n",
                "--reference", reference, "--model", "sum"]

    def test_zero_is_no_tie_and_na_is_unobserved(self) -> None:
        fit = self.json("fit", *self.counts("a,b,3\nb,a,3\nb,c,0\na,c,NA\nc,d,7\nd,d,-1\n"))
        self.assertEqual(fit["dyads"], 5)
        self.assertAlmostEqual(fit["coefficients"]["sum"]["estimate"], math.log(2))

    def test_a_matrix_and_a_list_of_unobserved_dyads(self) -> None:
        matrix = self.write("m.csv", ",a,b,c\na,0,4,1\nb,2,0,0\nc,9,5,0\n")
        statistics = self.json("stats", "--matrix", matrix, "--directed", "--reference", "Poisson", "--missing",
                               self.write("unseen.csv", "from,to\na,c\n"), "--model", "sum + mutual")["statistics"]
        self.assertEqual(statistics, {"sum": 20, "mutual.min": 2})

    def test_a_bad_count_is_refused_with_its_row(self) -> None:
        for value, reference, words in [("-2", "Poisson", "negative"), ("1.5", "Geometric", "fractional"),
                                        ("6", "Binomial(5)", "outside"), ("0", "DiscUnif(1,5)", "outside"),
                                        ("many", "Poisson", "not a finite number")]:
            with self.subTest(value):
                message = self.refusal("fit", *self.counts(f"a,b,3\nb,c,{value}\n", reference))
                self.assertRegex(message, f"ties.csv, line 3.*'b' and 'c'.*{words}")

    def test_what_does_not_suit_counts_is_refused(self) -> None:
        counts = self.counts("a,b,3\nb,c,1\n")
        for more, words in [(["--method", "mple"], "binary ties"), (["--constraints", "~edges"], "binary ties"),
                            (["--by", "n"], "--each")]:
            with self.subTest(more):
                self.assertIn(words, self.refusal("fit", *counts, *more))
        self.assertIn("needs --reference", self.refusal("fit", *counts[:5], "--model", "sum"))
        self.ergmpi("fit", *counts)
        self.assertIn("binary ties", self.refusal("predict", "--from", "fit.h5"))

    def test_an_infinite_normaliser_is_diagnosed(self) -> None:
        counts = self.counts("a,b,30\nb,c,1\nc,d,0\n")[:-1]
        self.assertIn("normaliser is infinite", self.json("fit", *counts, "sum + sum(2)", status=3)["diagnosis"])
        self.assertIn("normaliser is infinite", self.refusal("simulate", *counts, "sum + sum(2)", "--coef=0,0.1"))

    def test_likelihoods_compare_across_references_but_not_with_binary_ties(self) -> None:
        for reference in ["Poisson", "Geometric"]:
            self.ergmpi("fit", *self.counts("a,b,3\nb,c,1\n", reference), "--out", f"{reference}.h5")
        self.ergmpi("fit", "--edges", "ties.csv", "--undirected", "--model", "edges", "--out", "binary.h5")
        self.assertNotIn("cannot be compared", self.ergmpi("compare", "Poisson.h5", "Geometric.h5").stderr)
        self.assertIn("cannot be compared", self.ergmpi("compare", "Poisson.h5", "binary.h5").stderr)


class ValuedJobTest(ProgramTest):
    def test_counts_near_the_limit_are_not_simulated(self) -> None:
        self.assertIn("near the limit", self.refusal("simulate", "--size=5", "--directed", "--reference=Geometric",
                                                     "--model=sum", "--coef=-1e-12", "--draws=8", "--seed=1"))

    def table(self, name: str) -> list[dict[str, str]]:
        with open(self.folder / "tables" / f"{name}.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def assert_recovers(self, coefficients: dict, truth: list[float]) -> None:
        self.assertEqual(len(coefficients), len(truth))
        for (name, found), value in zip(coefficients.items(), truth):
            self.assertAlmostEqual(found["estimate"], value, delta=3.5 * found["std_error"], msg=name)

    def test_ranks_and_a_resume_give_the_same_bits(self) -> None:
        for command in [LETTERS, FLOWS]:
            with self.subTest(command[0]):
                whole, pieces = f"{command[0]}.h5", f"{command[0]}-pieces.h5"
                self.ergmpi(*command, "--out", whole, "--threads", "1")
                for _ in range(3):
                    self.ergmpi(*command, "--out", pieces, "--wall-time", "0.001", status=75)
                self.assertIn("Resuming", self.ergmpi(*command, "--out", pieces, launch=mpirun(3)).stderr)
                self.assert_same_bits(whole, pieces)

    def test_a_fit_of_counts_is_simulated_exported_and_reported(self) -> None:
        fit = self.json(*LETTERS)
        self.assert_recovers(fit["coefficients"], [0.2, -3.6, 0.45, 0.015, 0.7, 0.15])
        self.assertEqual(fit["gof"]["cdf"]["0"]["observed"] + fit["gof"]["model"]["nonzero"]["observed"], 40 * 39)
        self.ergmpi("simulate", "--from", "fit.h5", "--draws", "4", "--chains", "4", "--keep-networks")
        self.ergmpi("export", "simulate.h5", "--out", "tables")
        with h5py.File(self.folder / "simulate.h5") as result:
            first_sum = result["chains/statistics"][0, 0, 0]
        self.assertEqual(sum(int(row["value"]) for row in self.table("networks") if row["network"] == "1"), first_sum)
        self.assertEqual(sum(int(row["value"]) for row in self.table("ties")), fit["gof"]["model"]["sum"]["observed"])
        self.ergmpi("report", "fit.h5", "--out", "fit.html")
        self.assertIn("Poisson", (self.folder / "fit.html").read_text(encoding="utf-8"))

    def test_a_gergm_is_checked_exported_and_reported(self) -> None:
        self.assert_recovers(self.json(*FLOWS)["coefficients"], [2.5, 10, 2, 1, 1.5])
        self.assertGreater(self.json("gof", "--from", "gergm.h5", "--seed", "1")["gof"]["model"]["mutual"]["p"], 0.3)
        self.ergmpi("export", "gergm.h5", "--out", "tables")
        self.assertEqual(len(self.table("vcov")), 25)
        self.ergmpi("report", "gergm.h5", "--out", "gergm.html")
        self.assertIn("nodeocov.log_size", (self.folder / "gergm.html").read_text(encoding="utf-8"))

    def test_a_gergm_refuses_what_it_cannot_model(self) -> None:
        ties = ["--edges", self.write("ties.csv", "from,to,y\na,b,1.5\nb,a,-2\n"), "--directed", "--response", "y"]
        for more, words in [(["--transform", "lognormal"], "line 3"), (["--marginal", "mutual"], "dyad-independent"),
                            (["--marginal", "edges + density"], "adds nothing")]:
            with self.subTest(more):
                self.assertIn(words, self.refusal("gergm", *ties, "--model", "mutual", *more))
