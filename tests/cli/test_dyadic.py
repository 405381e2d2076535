"""ergmpi regress, ame and influence, and compare across models."""
import csv
import math
import random
import unittest

import h5py

from browser import CHROMIUM, inspect
from examples import FLORENTINE, JOBS, SAMPSON, awkward_network, example
from support import ProgramTest, mpirun

TOWNS = ["--job", str(JOBS / "towns.ini"), "--seed", "1", "--chains", "4", "--gof-draws", "40"]
AME = ["ame", *TOWNS, "--precision", "0.1"]
INFLUENCE = ["influence", "--job", str(JOBS / "embassies.ini"), "--seed", "1", "--chains", "4"]
VISITS = ["--edges", str(JOBS / "data/embassies/edges.csv"), "--directed", "--time", "month"]
COUNTS = [*VISITS, "--response", "visits", "--family", "poisson"]
ALLY = f"ally={JOBS}/data/embassies/ally.csv"


class RegressTest(ProgramTest):
    def test_the_negative_control_fools_only_the_naive_errors(self) -> None:
        found = self.json("regress", *TOWNS)
        lottery, region = (found["coefficients"][name] for name in ["nodecov.lottery", "nodematch.region"])
        self.assertGreater(abs(lottery["estimate"]), 1.96 * lottery["naive_std_error"])
        self.assertGreater(lottery["p"], 0.2)
        self.assertLess(region["p"], 0.001)
        self.assertEqual(self.json("show", "regress.h5"), found)

    def test_a_logit_is_the_ergm_of_the_same_terms(self) -> None:
        job = [*SAMPSON, "--model", 'edges + nodematch("group") + offset(nodeifactor("cloisterville"))',
               "--offset-coef", "0.3"]
        ergm, logit = self.json("fit", *job), self.json("regress", *job)
        self.assertAlmostEqual(logit["loglik"], ergm["loglik"])
        for name in ["edges", "nodematch.group"]:
            self.assertAlmostEqual(logit["coefficients"][name]["estimate"], ergm["coefficients"][name]["estimate"])
            self.assertAlmostEqual(logit["coefficients"][name]["naive_std_error"],
                                   ergm["coefficients"][name]["std_error"])

    def test_counts_over_periods(self) -> None:
        with open(VISITS[1], newline="") as file:
            counts = [int(row["visits"]) for row in csv.DictReader(file)]
        found = self.json("regress", *COUNTS, "--model", "edges")
        rows = 20 * 12 * 11
        mean = sum(counts) / rows
        self.assertEqual((found["rows"], found["actors"]), (rows, 12))
        self.assertAlmostEqual(found["coefficients"]["edges"]["estimate"], math.log(mean))
        self.assertAlmostEqual(found["loglik"], sum(y * (math.log(mean) - 1) - math.lgamma(y + 1) for y in counts))

    def test_a_missing_value_is_an_unobserved_dyad(self) -> None:
        self.write("pairs.csv", "from,to,y\na,b,1.5\na,c,-2\na,d,0\nb,c,NA\nb,d,4\nc,d,2.5\n")
        found = self.json("regress", "--dyads", "pairs.csv", "--undirected", "--response", "y", "--family", "gaussian",
                          "--model", "edges")
        self.assertEqual(found["rows"], 5)
        self.assertAlmostEqual(found["coefficients"]["edges"]["estimate"], 1.2)
        self.assertAlmostEqual(found["residual_variance"], 21.3 / 4)

    def test_many_blocks_give_the_same_bits_on_any_ranks(self) -> None:
        dice = random.Random(1)
        self.write("nodes.csv", "id,age\n" + "".join(f"{actor},{dice.random()}\n" for actor in range(1300)))
        self.write("ties.csv", "from,to\n" + "".join(f"{k // 3},{dice.randrange(1300)}\n" for k in range(3900)))
        job = ["--edges", "ties.csv", "--nodes", "nodes.csv", "--undirected", "--model", 'edges + absdiff("age")',
               "--seed", "1", "--chains", "4"]
        found = self.json("regress", *job, "--out", "alone.h5", "--threads", "1")
        self.ergmpi("regress", *job, "--out", "ranks.h5", launch=mpirun(3))
        self.assert_same_bits("alone.h5", "ranks.h5")
        self.assertAlmostEqual(found["loglik"], self.json("fit", *job)["loglik"], places=5)

    def test_dependent_terms_give_no_estimate(self) -> None:
        job = ["regress", *FLORENTINE, "--model", 'edges + nodecov("wealth") + nodecov(~wealth / 2)']
        self.assertIn("linear combination of nodecov.wealth", self.ergmpi(*job, status=3).stderr)
        self.assertIsNone(self.json("show", "regress.h5", status=3)["coefficients"]["edges"]["estimate"])


class AmeTest(ProgramTest):
    def test_shifting_a_covariate_leaves_its_effect(self) -> None:
        def effect(attribute: str) -> dict[str, float]:
            coefficients = self.json(*AME, "--model", f"edges + nodecov({attribute})", "--overwrite")["coefficients"]
            return list(coefficients.values())[1]

        plain, shifted = effect("~size"), effect("~size + 2000")
        self.assertAlmostEqual(shifted["mean"], plain["mean"], delta=0.4 * plain["sd"])
        self.assertAlmostEqual(shifted["sd"], plain["sd"], delta=0.3 * plain["sd"])

    def test_the_example_recovers_its_model(self) -> None:
        found = self.json(*AME)
        posterior = found["coefficients"] | found["variance"]
        for name, truth in {"nodecov.size": 0.4, "nodematch.region": 0.8, "nodecov.lottery": 0, "va": 0.49}.items():
            self.assertLess(abs(posterior[name]["mean"] - truth), 3 * posterior[name]["sd"], name)
        self.assertGreaterEqual(min(entry["ess"] for entry in posterior.values()), 100)
        self.assertGreater(found["scales"][0], 0)
        self.assertEqual(self.json("show", "ame.h5"), found)
        with h5py.File(self.folder / "ame.h5") as result:
            fitted, ties = result["ame/fitted"][:], len(result["network/ties"])
        self.assertAlmostEqual(fitted[fitted > 0].sum() / 2 / ties, 1, delta=0.03)

    def test_same_bits_on_any_ranks_and_after_a_resume(self) -> None:
        job = ["ame", *SAMPSON, "--model", 'edges + nodematch("group")', "--rank", "1", "--precision", "0.1", "--gof",
               "--seed", "1", "--chains", "4"]
        self.ergmpi(*job, "--out", "alone.h5", "--threads", "1")
        self.ergmpi(*job, "--out", "ranks.h5", launch=mpirun(3))
        self.assert_same_bits("alone.h5", "ranks.h5")
        for _ in range(3):
            self.ergmpi(*job, "--out", "pieces.h5", "--wall-time", "0.001", status=75)
        self.assertIn("Resuming", self.ergmpi(*job, "--out", "pieces.h5", "--threads", "2").stderr)
        self.assert_same_bits("alone.h5", "pieces.h5")

    def test_short_chains_give_no_estimate(self) -> None:
        self.assertIn("--max-sweeps", self.ergmpi(*AME, "--max-sweeps", "100", status=3).stderr)
        self.assertIsNone(self.json("show", "ame.h5", status=3)["coefficients"]["edges"]["mean"])


class InfluenceTest(ProgramTest):
    def test_periods_that_tell_no_time_are_refused(self) -> None:
        ties = self.write("ties.csv", "from,to,month\na,b,Jan\nb,c,Feb\nc,a,Mar\n")
        channel = self.write("near.csv", "from,to\na,b\n")
        self.assertIn("cannot tell where", self.refusal("influence", "--edges", ties, "--directed", "--time", "month",
                                                        "--channel", f"near={channel}"))

    def test_the_example_recovers_its_model_on_any_ranks(self) -> None:
        found = self.json(*INFLUENCE, "--out", "alone.h5", "--threads", "1")["coefficients"]
        self.assertEqual(found.pop("sender.ally")["estimate"], 1)
        for (name, entry), truth in zip(found.items(), [-0.7, 0.4, -0.5, 1.2, 0], strict=True):
            self.assertLess(abs(entry["estimate"] - truth), 2.5 * entry["robust_std_error"], name)
        with h5py.File(self.folder / "alone.h5") as result:
            border = found["sender.border"]["estimate"]
            self.assertEqual(set(result["influence/among_senders"][:].flat), {0, 1, border, 1 + border})
        self.ergmpi(*INFLUENCE, "--out", "ranks.h5", launch=mpirun(3))
        self.assert_same_bits("alone.h5", "ranks.h5")

    def test_a_repeated_channel_gives_no_estimate(self) -> None:
        said = self.ergmpi("influence", *COUNTS, "--channel", ALLY, "--channel", "re" + ALLY, status=3).stderr
        self.assertIn("sender.really is a linear combination of sender.ally", said)

    def test_separation_is_named(self) -> None:
        said = self.ergmpi("influence", *VISITS, "--channel", ALLY, "--direct", f"own={VISITS[1]}", status=3).stderr
        self.assertRegex(said, "direct.own.*separation")


class FaultTest(ProgramTest):
    def test_faults_name_their_cause(self) -> None:
        signed = ["--edges", self.write("signed.csv", "from,to,y\na,b,-1\nb,c,2\nc,d,1\n"), "--undirected",
                  "--model", "edges", "--response", "y"]
        mutual = self.write("mutual.csv", "from,to\na,b\nb,a\nc,d\nd,c\n")
        for arguments, words in [
            (["regress", *FLORENTINE, "--model", "edges + triangle"], "triangle depends on other ties"),
            (["regress", *FLORENTINE, "--model", "edges", "--family", "poisson"], "needs --response"),
            (["regress", "--size", "5", "--undirected", "--model", "edges"], "nothing to explain"),
            (["regress", *signed], "needs a --family"),
            (["regress", *signed, "--family", "poisson"], "line 2"),
            (["regress", *signed, "--family", "binomial"], "not 0 or 1"),
            (["regress", *signed, "--family", "gaussian", "--gof"], "binary ties only"),
            (["ame", *SAMPSON, "--model", "edges + mutual"], "mutual depends on other ties"),
            (["ame", *SAMPSON, "--model", "edges", "--rank", "8"], "at least 20 actors"),
            (["ame", *SAMPSON, "--model", "edges", "--tables", "degrees"], "'degree'"),
            (["ame", *SAMPSON, "--model", "edges", "--gof-draws", "1e15"], "of memory"),
            (["ame", "--edges", mutual, "--directed", "--model", "edges"], "is --undirected"),
            (["ame", "--size", "1e6", "--undirected", "--model", "edges"], "of memory"),
            (["influence", *COUNTS], "at least one --channel"),
            (["influence", *COUNTS, "--channel", ALLY, "--channel", ALLY], "given twice"),
            (["influence", *COUNTS, "--channel", ALLY, "--direct", "lag" + ALLY[4:]], "direct.lag"),
            (["influence", *COUNTS, "--channel", f"x={mutual}"], "mutual.csv"),
            (["influence", "--edges", mutual, "--directed", "--channel", f"x={mutual}"], "two periods"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.refusal(*arguments))
        self.assertEqual(self.files(), ["mutual.csv", "signed.csv"])


class ViewsTest(ProgramTest):
    def test_compare_names_the_scales_and_joins_the_tables(self) -> None:
        logit, ame = self.json("regress", *TOWNS), self.json(*AME)
        self.ergmpi("fit", *example("towns", "--undirected"), "--model", "edges", "--gof-draws", "20")
        self.ergmpi("gof", *FLORENTINE, "--model", "edges", "--coef=-1", "--draws", "20")
        results = ["fit.h5", "regress.h5", "ame.h5", "gof.h5"]
        fits = self.json("compare", *results)["fits"]
        self.assertEqual([fit["scale"].split(",")[0] for fit in fits], ["log-odds", "log-odds", "probit", ""])
        self.assertEqual([fit["comparable"] for fit in fits], [True, True, False, False])
        self.assertEqual([fit["coefficients"]["edges"]["std_error"] for fit in fits[1:3]],
                         [logit["coefficients"]["edges"]["std_error"], ame["coefficients"]["edges"]["sd"]])
        self.assertEqual([fit["gof"] for fit in fits[1:]], [logit["gof"], ame["gof"], {}])
        shown = self.ergmpi("compare", *results)
        self.assertRegex(shown.stdout, r"(?s)Bins missed: degree.*scales differ.*espartners +Observed +fit.h5 +regress")
        self.assertIn("gof.h5 is left out: it is of other ties", shown.stderr)

    def test_likelihoods_of_other_rows_are_left_out(self) -> None:
        self.ergmpi(*INFLUENCE, "--out", "a.h5")
        self.ergmpi("influence", *COUNTS, "--channel", ALLY, "--out", "b.h5")
        self.ergmpi("regress", *COUNTS, "--model", "edges", "--out", "c.h5")
        fits = self.json("compare", "a.h5", "b.h5", "c.h5")["fits"]
        self.assertEqual([fit["comparable"] for fit in fits], [True, True, False])
        self.assertEqual(fits[0]["delta_aic"], 0)

    def test_a_poisson_regression_is_the_count_ergm(self) -> None:
        counts = ["--matrix", self.write("counts.csv", ",a,b,c\na,0,3,0\nb,1,0,5\nc,2,0,0\n"), "--directed"]
        self.ergmpi("regress", *counts, "--family", "poisson", "--model", "edges")
        self.ergmpi("fit", *counts, "--reference", "Poisson", "--model", "sum")
        regression, ergm = self.json("compare", "regress.h5", "fit.h5")["fits"]
        self.assertAlmostEqual(regression["coefficients"]["edges"]["estimate"], math.log(11 / 6))
        self.assertAlmostEqual(regression["aic"], ergm["aic"])

    def test_every_array_is_exported_by_name(self) -> None:
        for job, table, rows in [(["regress", *TOWNS], "regress", 4), (AME, "actor-effects", 50),
                                 (INFLUENCE, "influence", 6)]:
            self.ergmpi(*job)
            tables = self.json("export", f"{job[0]}.h5")["tables"]
            self.assertEqual(tables[table]["rows"], rows)
            self.assertEqual([name for name, written in tables.items() if "index1" in written["columns"]], [])

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_reports_open_cleanly(self) -> None:
        awkward = [*awkward_network(self.folder), "--model", 'edges + nodematch("team", diff=TRUE)', "--seed", "1"]
        jobs = {"regress": ["regress", *awkward], "ame": ["ame", *awkward, "--rank", "2", "--precision", "0.1"],
                "influence": INFLUENCE}
        for name, arguments in jobs.items():
            self.ergmpi(*arguments)
            self.ergmpi("report", f"{name}.h5")
        pages, _, _ = inspect(self.folder, list(jobs))
        self.assertEqual({name: page["figures"] for name, page in pages.items()},
                         {"regress": ["coefficients", "network"], "influence": ["coefficients"],
                          "ame": ["coefficients", "checks", "actors", "chains", "network"]})
        for page in pages.values():
            self.assertEqual((page["faults"], page["too_wide"]), ([], False))
            self.assertNotIn("b", page["tags"])
