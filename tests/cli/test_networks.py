"""Layers, pooled networks and panels."""
import csv

import h5py

from examples import JOBS
from support import ProgramTest, mpirun

QUICK = ["--seed", "1", "--chains", "2", "--precision", "0.2", "--loglik-precision", "1", "--gof-draws", "20"]
TIES = "from,to,kind\na,b,x\nb,c,x\nb,a,y\nb,c,y\nc,d,y\n"


def job(name: str) -> list[str]:
    return ["--job", str(JOBS / f"{name}.ini")]


class SeveralNetworksTest(ProgramTest):
    def rows(self, path: str) -> list[dict[str, str]]:
        with open(self.folder / path, encoding="utf-8-sig") as table:
            return list(csv.DictReader(table))

    def test_ranks_give_the_same_bits(self) -> None:
        bootstrap = ["--method", "mple", "--errors", "bootstrap", "--replicates", "40"]
        for name, more in [("classes", []), ("office", []), ("club", bootstrap)]:
            with self.subTest(name):
                fit = ["fit", *job(name), *QUICK, *more, "--threads", "1"]
                self.ergmpi(*fit, "--out", f"{name}1.h5")
                self.ergmpi(*fit, "--out", f"{name}2.h5", launch=mpirun(3))
                self.assert_same_bits(f"{name}1.h5", f"{name}2.h5")

    def test_a_result_serves_every_command(self) -> None:
        for name, heading, table in [("classes", "20 networks", "idegree"), ("club", "12 waves", "idegree"),
                                     ("office", "2 layers", "idegree in advice")]:
            with self.subTest(name):
                result = f"{name}.h5"
                fit = self.json("fit", *job(name), *QUICK, "--out", result)
                self.assertIn(heading, self.ergmpi("show", result).stdout)
                observed = self.json("stats", "--from", result)["statistics"]
                self.assertEqual(list(observed), list(fit["coefficients"]))
                for statistic, drawn in self.json("simulate", "--from", result, "--draws=200")["statistics"].items():
                    self.assertLess(abs(drawn["mean"] - observed[statistic]), 1.5 * drawn["sd"])
                self.assertIn(table, self.json("gof", "--from", result, "--draws", "20")["gof"])
                self.ergmpi("report", result)
                self.assertIn(heading, (self.folder / f"{name}.html").read_text(encoding="utf-8"))
                self.assertIn("takes one network", self.refusal("predict", "--from", result))

                self.ergmpi("export", result)
                ties = [list(row.values()) for row in self.rows(f"{name}-tables/ties.csv")]
                given = [list(row.values()) for row in self.rows(str(JOBS / "data" / name / "edges.csv"))]
                self.assertCountEqual(ties, given)
                self.assertEqual(list(self.rows(f"{name}-tables/networks.csv")[0]), ["network", "from", "to", "part"])

    def test_the_fit_finds_what_the_classes_were_drawn_from(self) -> None:
        drawn = self.json("simulate", *job("classes-simulation"))["statistics"]
        fit = self.json("fit", *job("classes"), *QUICK)["coefficients"]
        self.assertGreater(drawn["N(1)~edges"]["mean"], 700)
        for name, truth in [("N(log(n))~edges", -1), ("N(1)~mutual", 1.6), ("N(stageupper)~edges", 0)]:
            self.assertLess(abs(fit[name]["estimate"] - truth), 3 * fit[name]["std_error"])

    def test_the_bootstrap_gives_intervals(self) -> None:
        fit = self.json("fit", *job("club"), "--method=mple", "--errors=bootstrap", "--replicates=100", "--seed=1")
        memory = fit["coefficients"]["memory.stability"]
        self.assertTrue(memory["lower"] < memory["estimate"] < memory["upper"])
        with h5py.File(self.folder / "fit.h5") as result:
            self.assertAlmostEqual(result["fit/bootstrap/replicates"][:, 4].std(ddof=1), memory["std_error"])

    def test_waves_come_in_order_of_time(self) -> None:
        for first, second in [("9", "10"), ("t9", "t10"), ("2023-12-1", "2024-1-1"), ("2024-9", "2024-10")]:
            self.write("waves.csv", f"from,to,when\na,b,{second}\nb,c,{second}\na,b,{first}\n")
            counted = self.json("stats", "--edges=waves.csv", "--undirected", "--time=when", "--model=edges + memory")
            self.assertEqual(counted["statistics"], {"edges": 2, "memory.stability": 0})

    def test_waves_may_have_decimal_commas(self) -> None:
        self.write("waves.csv", "from;to;when\na;b;10,5\nb;c;10,5\na;b;9,5\n")
        counted = self.json("stats", "--edges=waves.csv", "--undirected", "--time=when", "--model=edges + memory")
        self.assertEqual(counted["statistics"], {"edges": 2, "memory.stability": 0})

    def test_fits_of_other_waves_are_not_ranked(self) -> None:
        for name, model in [("a", "edges"), ("b", "edges + memory"), ("c", "edges + memory(lag=2)")]:
            self.ergmpi("fit", *job("club"), "--model", model, "--gof-draws=8", f"--out={name}.h5")
        fits = self.json("compare", "a.h5", "b.h5", "c.h5")["fits"]
        self.assertEqual([fit["comparable"] for fit in fits], [True, True, False])
        self.assertIn("goodness of fit of c.h5 is left out", self.ergmpi("compare", "b.h5", "c.h5").stderr)

    def test_a_degenerate_term_is_named_inside_its_operator(self) -> None:
        model = "N(~edges + mutual + ttriple + ctriple + ostar(2))"
        fit = self.json("fit", *job("classes"), *QUICK, "--model", model, status=3)
        self.assertIn(f"ttriple in {model}. Try gwesp(0.5, fixed=TRUE) in its place.", fit["diagnosis"])

    def test_faults_name_their_cause(self) -> None:
        ties = ["--edges", self.write("ties.csv", TIES), "--directed", "--model", "edges"]
        self.write("own.csv", "id,kind\na,x\nb,x\nc,x\na,y\nb,y\nc,y\nd,y\n")
        for arguments, words in [
            (["--layer", "kind", "--by", "kind"], "only one of"),
            (["--layer", "knid"], "--layer"),
            (["--layer", "kind", "--nodes", "own.csv"], "the same actors"),
            (["--by", "kind", "--each", "kind"], "--each"),
            (["--by", "kind", "--taper"], "--taper"),
            (["--time", "kind"], "Number them"),
            (["--method", "mple", "--errors", "bootstrap"], "two or more"),
            (["--by", "kind", "--replicates", "10"], "--errors bootstrap"),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.refusal("fit", *ties, *arguments))
