"""Results as CSV files, and tables for papers."""
import csv
from collections import Counter

import h5py

from examples import AWKWARD_LEVELS, FLORENTINE, SAMPSON, awkward_network
from support import ProgramTest


class ExportTest(ProgramTest):
    def export(self, *arguments: str) -> dict[str, list[dict[str, str]]]:
        tables = {}
        for name, written in self.json("export", *arguments)["tables"].items():
            with open(self.folder / written["file"], newline="", encoding="utf-8") as file:
                tables[name] = list(csv.DictReader(file, strict=True))
            self.assertEqual(len(tables[name]), written["rows"])
            self.assertFalse([row for row in tables[name] if None in row or None in row.values()], name)
            self.assertNotIn("index1", written["columns"], f"{name} has no declared layout")
        return tables

    def test_a_fit_keeps_every_digit(self) -> None:
        printed = self.json("fit", *FLORENTINE, "--model", "edges + gwesp(0.25, fixed=TRUE)", "--gof", "--seed", "1",
                            "--precision", "0.1")
        tables = self.export("fit.h5")
        for row in tables["coefficients"]:
            for column in ["estimate", "std_error", "z", "p"]:
                self.assertEqual(float(row[column]), printed["coefficients"][row["term"]][column])
        for row in tables["gof"]:
            self.assertEqual(float(row["mean"]), printed["gof"][row["table"]][row["bin"]]["mean"])
        self.assertIn({"path": "fit/loglik", "value": repr(printed["loglik"])}, tables["summary"])
        self.assertIn({"from": "Acciaiuoli", "to": "Medici"}, tables["ties"])
        with h5py.File(self.folder / "fit.h5") as result:
            chains, names = result["chains/statistics"][:], list(result["chains/names"].asstr())
        self.assertEqual(len(tables["chains"]), chains.size)
        for row in tables["chains"]:
            place = (int(row["chain"]) - 1, int(row["draw"]) - 1, names.index(row["statistic"]))
            self.assertEqual(float(row["value"]), chains[place])
        edges = {row["network"]: int(row["value"]) for row in tables["gof-draws"] if row["bin"] == "edges"}
        self.assertEqual(Counter(row["network"] for row in tables["networks"]), edges)

    def test_the_other_commands(self) -> None:
        seven = ["--size", "7", "--undirected", "--model", "edges + triangle", "--grid", "edges=-1,0", "--grid",
                 "triangle=0:0.2:3", "--seed", "1"]
        last = self.json("sweep", *seven)["points"][-1]
        self.assertEqual(float(self.export("sweep.h5")["sweep"][-1]["mean"]), last["mean"]["triangle"])
        last = self.json("study", *seven, "--replicates", "20")["points"][-1]
        row = self.export("study.h5")["study"][-1]
        self.assertEqual(float(row["bias"]), last["estimators"][row["estimator"]]["bias"]["triangle"])
        roles = self.json("roles", *SAMPSON, "--model", "edges", "--starts", "4", "--bootstrap", "3", "--cross-tab",
                          "group", "--seed", "1")["assignments"]
        self.assertEqual({row["ego"]: int(row["role"]) for row in self.export("roles.h5")["egos"]}, roles)

    def test_a_batch_shares_its_tables_and_a_failed_fit_has_no_estimates(self) -> None:
        self.ergmpi("fit", *FLORENTINE, "--model", "good = edges", "--model", "bad = edges + kstar(1)", status=3)
        rows = self.export("fit.h5")["coefficients"]
        self.assertEqual([(row["fit"], row["estimate"] == "NA") for row in rows],
                         [("good", False), ("bad", True), ("bad", True)])
        self.assertEqual(list(self.export("fit.h5:good", "--tables", "vcov")), ["vcov"])
        self.assertTrue((self.folder / "fit-good-tables" / "vcov.csv").exists())
        self.assertIn("Did you mean 'vcov'", self.refusal("export", "fit.h5", "--tables", "vcow"))

    def test_names_stay_text(self) -> None:
        self.ergmpi("fit", *awkward_network(self.folder), "--model", 'edges + nodematch("team", diff=TRUE)')
        self.ergmpi("predict", "--from", "fit.h5", "--change", "edges=1")
        tables = self.export("predict.h5")
        self.assertEqual([row["actor"] for row in tables["actors"]],
                         ["<script>", "'=1+1", "</svg><img src=x>", 'a&b "c"', "'@sum(1)", "'-2+3", "Łódź 北京", "007"])
        self.assertEqual(tables["actors"][1]["team"], "'" + AWKWARD_LEVELS[1])
        for rows in tables.values():
            self.assertFalse([cell for row in rows for cell in row.values() if cell.startswith(("=", "@", "+"))])
        for language, cell in [("latex", r"team.\textless{}b\textgreater{}bold &"), ("markdown", r"team.\<b\>bold |")]:
            self.assertIn(cell, self.ergmpi("compare", "fit.h5", "--format", language).stdout)
