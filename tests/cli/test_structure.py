"""ergmpi mixing, blocks, layers and embed."""
import csv
import math
import unittest

import h5py

from browser import CHROMIUM, inspect
from examples import FLORENTINE, JOBS, SAMPSON, awkward_network, example
from support import ProgramTest, mpirun


def job(command: str, name: str) -> list[str]:
    return [command, "--job", str(JOBS / f"{name}.ini"), "--seed", "1", "--chains", "4"]


MIXING = job("mixing", "school-mixing")
BLOCKS = [*job("blocks", "firm-blocks"), "--starts", "8", "--gof-draws", "20"]
LAYERS = [*job("layers", "agency-layers"), "--draws", "80"]
EMBED = [*job("embed", "firm-embed"), "--splits", "2"]
SAGE = [*EMBED, "--method", "graphsage", "--features", "position,degree", "--epochs", "2"]
EXAMPLES = {"mixing": MIXING, "blocks": BLOCKS, "layers": LAYERS, "node2vec": EMBED,
            "netmf": [*EMBED, "--method", "netmf"], "graphsage": SAGE}
TABLE = ",a,b,c\na,30,4,6\nb,2,20,0\nc,7,1,9\n"


class StructureTest(ProgramTest):
    def assert_refused(self, command: list[str], faults: list[tuple[list[str], str]]) -> None:
        for options, words in faults:
            with self.subTest(options):
                self.assertIn(words, self.refusal(*command, *options))
        self.assertFalse([name for name in self.files() if ".h5" in name])


class EveryCommandTest(StructureTest):
    def test_same_bits_on_any_ranks_and_after_a_resume(self) -> None:
        for name in ["blocks", "layers", "node2vec", "graphsage"]:
            with self.subTest(name):
                self.ergmpi(*EXAMPLES[name], "--out", f"{name}-alone.h5", "--threads", "1")
                self.ergmpi(*EXAMPLES[name], "--out", f"{name}.h5", "--wall-time", "0.001", status=75)
                self.assertIn("Resuming", self.ergmpi(*EXAMPLES[name], "--out", f"{name}.h5", launch=mpirun(2)).stderr)
                self.assert_same_bits(f"{name}-alone.h5", f"{name}.h5")

    def test_results_are_shown_again_and_exported_by_name(self) -> None:
        for name, arguments in EXAMPLES.items():
            with self.subTest(name):
                self.assertEqual(self.json(*arguments, "--out", f"{name}.h5"), self.json("show", f"{name}.h5"))
                tables = self.json("export", f"{name}.h5")["tables"]
                self.assertEqual([table for table in tables if "index1" in tables[table]["columns"]], [])

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_reports_open_cleanly(self) -> None:
        awkward = awkward_network(self.folder)
        jobs = {**EXAMPLES, "awkward-mixing": ["mixing", *awkward, "--attribute", "team"],
                "awkward-blocks": ["blocks", *awkward, "--blocks", "2", "--cross-tab", "team"]}
        for name, arguments in jobs.items():
            self.ergmpi(*arguments, "--out", f"{name}.h5")
            self.ergmpi("report", f"{name}.h5")
        pages, _, _ = inspect(self.folder, list(jobs))
        for name, page in pages.items():
            with self.subTest(name):
                self.assertEqual((page["faults"], page["too_wide"]), ([], False))
                self.assertFalse({"script", "img", "b"} & set(page["tags"]))
        for name, figures in [("mixing", {"mixing-residuals", "homophily"}), ("blocks", {"block-rates", "icl", "gof"}),
                              ("layers", {"overlap", "ranks", "layer-loadings"}), ("netmf", {"singular-values"}),
                              ("graphsage", {"map", "losses", "tie-scores", "label-scores"})]:
            self.assertLessEqual(figures, set(pages[name]["figures"]))


class MixingTest(StructureTest):
    def deviances(self, text: str, *options: str) -> list[float]:
        models = self.json("mixing", "--table", self.write("table.csv", text), *options)["models"]
        return [round(model["deviance"], 6) for model in models.values()]

    def test_uniform_homophily_is_the_ergms_nodematch_in_a_sparse_network(self) -> None:
        found = self.json(*MIXING)
        fit = self.json("fit", *example("school", "--undirected"), "--model",
                        'edges + nodefactor("grade") + nodematch("grade")')["coefficients"]["nodematch.grade"]
        uniform = found["models"]["uniform"]["homophily"]["all"]
        self.assertAlmostEqual(uniform["estimate"], fit["estimate"], delta=0.15)
        self.assertAlmostEqual(uniform["std_error"], fit["std_error"], delta=0.01)
        self.assertEqual(found["ties"], 173)

    def test_a_table_saved_any_way_gives_the_same(self) -> None:
        clean = self.deviances(TABLE)
        cells = [(a, b, count) for a, *row in csv.reader(TABLE.splitlines()[1:]) for b, count in zip("abc", row)]
        for text in ["\ufeff;c;a;b\r\na;6;30;4\r\nb;0;2;20\r\nc;9;7;1\r\n",
                     "30 4 6\n2 20 0\n7 1 9\n",
                     ",a,b,c,Sum\na,30,4,6,40\nb,2,20,0,22\nc,7,1,9,17\nSum,39,25,15,79\n",
                     '"","Var1","Var2","Freq"\n' + "".join(f'"{i + 1}","{a}","{b}",{count}\n'
                                                           for i, (a, b, count) in enumerate(cells))]:
            with self.subTest(text):
                self.assertEqual(self.deviances(text), clean)

    def test_an_undirected_table_counts_each_tie_once(self) -> None:
        whole = ",a,b,c\na,30,4,6\nb,4,20,1\nc,6,1,9\n"
        self.assertEqual(self.deviances(",a,b,c\na,30,4,6\nb,,20,1\nc,,,9\n", "--undirected"),
                         self.deviances(whole, "--undirected"))
        self.assertEqual(self.json("mixing", "--table", "table.csv", "--undirected")["ties"], 70)
        self.assertIn("add --undirected", self.ergmpi("mixing", "--table", "table.csv").stderr)

    def test_faults_name_their_cause(self) -> None:
        def table(old: str, new: str) -> list[str]:
            return ["--table", self.write(f"{new}.csv", TABLE.replace(old, new, 1))]

        self.assert_refused(["mixing"], [
            (SAMPSON, "--attribute"),
            ([*SAMPSON, "--attribute", "grup"], "'group'"),
            ([*SAMPSON, "--attribute", "~group == 'none'"], "only one level"),
            (table("4", "0.4"), "line 2: the count for 'a' and 'b' is 0.4"),
            (table("4", "-4"), "whole number from 0 up"),
            (table("30", "NA"), "'NA' is not a count"),
            (table("b", "B2"), "column 'B2' but no such row"),
            ([*table("a", "a"), "--undirected"], "must be symmetric"),
        ])


class BlocksTest(StructureTest):
    def test_the_monks_fall_into_their_factions(self) -> None:
        found = self.json("blocks", *SAMPSON, "--blocks", "3", "--cross-tab", "group", "--seed", "1")
        self.assertEqual(found["adjusted_rand"], {"group": 1})
        self.assertGreater(found["starts_at_best"], 50)
        with h5py.File(self.folder / "blocks.h5") as result:
            labels = result["network/labels"].asstr()[:]
            self.assertEqual(dict(zip(labels, result["blocks/block"][:] + 1)), found["assignments"])
            self.assertAlmostEqual(result["blocks/memberships/probability"][:].sum(), 18, places=2)

    def test_goodness_of_fit_stands_beside_an_ergms(self) -> None:
        found = self.json(*BLOCKS)
        self.assertEqual(found["icl"], max(one["icl"] for one in found["comparison"]))
        ergm = self.json("fit", *example("firm", "--directed"), "--model", "edges", "--gof-draws", "20")
        self.assertEqual(list(found["gof"]), list(ergm["gof"]))
        self.assertEqual(found["gof"]["idegree"]["3"]["observed"], ergm["gof"]["idegree"]["3"]["observed"])
        self.assertIn("espartners", self.ergmpi("compare", "fit.h5", "blocks.h5").stdout)

    def test_faults_name_their_cause(self) -> None:
        self.assert_refused(["blocks"], [
            ([*SAMPSON, "--blocks", "19"], "at most 18"),
            ([*SAMPSON, "--blocks", "0:3"], "from 1 up"),
            ([*SAMPSON, "--starts", "1e15"], "of memory"),
            ([*SAMPSON, "--cross-tab", "grup"], "'group'"),
            ([*SAMPSON, "--tables", "degre"], "--tables takes"),
            (["--size", "5", "--directed"], "no ties"),
        ])


class LayersTest(StructureTest):
    def test_the_example_finds_teams_and_ages(self) -> None:
        found = self.json(*LAYERS)
        self.assertEqual([one["threshold"] for one in found["thresholds"]], [1, 3])
        self.assertLess(found["overlap"]["email"]["meeting"]["p"], 0.05)
        self.assertGreater(found["overlap"]["email"]["sport"]["p"], 0.05)
        components = found["cp"]["components"]
        leading = {max(one["layers"], key=lambda name: abs(one["layers"][name])): one for one in components}
        self.assertEqual((len(components), set(leading)), (2, {"meeting", "sport"}))
        senders = list(leading["meeting"]["senders"].values())
        self.assertEqual({(place % 2 == 0) == (value * senders[0] > 0) for place, value in enumerate(senders)}, {True})

    def test_actors_without_ties_count_towards_the_lift(self) -> None:
        self.write("ties.csv", "from,to,kind\na,b,x\nb,c,x\na,b,y\nc,d,y\n")
        options = ["layers", "--edges", "ties.csv", "--undirected", "--layer", "kind", "--rank", "0"]
        self.assertEqual(self.json(*options)["overlap"]["x"]["y"]["lift"], 1.5)
        nodes = self.write("nodes.csv", "id\na\nb\nc\nd\ne\n")
        pair = self.json(*options, "--nodes", nodes, "--thresholds", "1,2")["thresholds"]
        self.assertEqual([one["overlap"]["x"]["y"]["lift"] for one in pair], [2.5, None])

    def test_a_missing_value_drops_its_dyad_from_the_pair(self) -> None:
        self.write("ties.csv", "from,to,kind,times\na,b,x,2\nb,c,x,NA\na,c,x,0\na,b,y,0.5\nb,c,y,1\n")
        found = self.json("layers", "--edges", "ties.csv", "--undirected", "--layer", "kind", "--response", "times")
        pair = found["overlap"]["x"]["y"]
        self.assertEqual((pair["dyads"], pair["jaccard"], found["thresholds"][0]["threshold"]), (2, 1, 0.5))

    def test_diverging_components_are_no_estimate(self) -> None:
        a, b = [1, -1, 0, 0], [0, 0, 1, -1]  # the array aab + aba + baa has no best fit of rank 2
        self.write("ties.csv", "from,to,kind,times\n" + "".join(
            f"s{i},r{j},{kind},{math.expm1(2 + value)}\n" for i in range(4) for j in range(4)
            for kind, value in [("x", a[i] * b[j] + b[i] * a[j]), ("y", a[i] * a[j])]))
        found = self.json("layers", "--edges", "ties.csv", "--bipartite", "--layer", "kind", "--response", "times",
                          "--rank", "2", "--draws", "0", "--seed", "1", status=3)
        self.assertIn("diverge", found["cp"]["diagnosis"])
        self.assertEqual(found["overlap"]["x"]["y"]["jaccard"], 1)

    def test_faults_name_their_cause(self) -> None:
        ties = self.write("ties.csv", "from,to,kind,one,sign\na,b,x,1,1\nb,c,y,1,-1\n")
        self.assert_refused(["layers", "--edges", ties, "--directed"], [
            ([], "--layer"),
            (["--layer", "knd"], "'kind'"),
            (["--layer", "one"], "from 2 to 200"),
            (["--layer", "kind", "--response", "sign"], "is negative"),
            (["--layer", "kind", "--thresholds", "0"], "above 0"),
            (["--layer", "kind", "--rank", "3"], "at most 2"),
        ])


class EmbedTest(StructureTest):
    def test_the_example_predicts_teams_and_ties(self) -> None:
        for name in ["node2vec", "netmf"]:
            found = self.json(*EXAMPLES[name])
            labels, ties = found["label_prediction"], found["tie_prediction"]
            self.assertGreater(labels["embedding"]["accuracy"]["mean"], 0.7)
            self.assertLess(labels["label_frequency"]["accuracy"]["mean"], 0.3)
            self.assertGreater(ties["embedding"]["auc"]["mean"], 0.7)
            self.assertEqual(len(ties["adamic_adar"]["auc"]["splits"]), 2)

    def test_only_given_covariates_make_a_baseline(self) -> None:
        rows = (JOBS / "data" / "florentine" / "edges.csv").read_text().splitlines()
        ties = self.write("ties.csv", "\n".join([rows[0] + ",weight", *(row + ",2" for row in rows[1:])]))
        options = ["embed", "--edges", ties, *FLORENTINE[2:], "--splits", "1", "--hold-out", "0.2", "--seed", "1"]
        self.assertNotIn("covariates", self.json(*options)["tie_prediction"])
        told = self.json(*options, "--covariate", f"answer={ties}")["tie_prediction"]
        self.assertEqual(told["covariates"]["auc"]["mean"], 1)

    def test_new_actors_get_coordinates(self) -> None:
        self.ergmpi(*SAGE, "--out", "old.h5")
        edges, nodes = ((JOBS / "data" / "firm" / f"{name}.csv").read_text() for name in ["edges", "nodes"])
        grown = ["--edges", self.write("edges.csv", edges + "Y,Z\n"), "--directed", "--from", "old.h5", "--nodes"]
        found = self.json("embed", *grown, self.write("nodes.csv", nodes + "Y,lead,A\nZ,member,A\n"), "--out", "new.h5")
        self.assertEqual(found["new_actors"], ["Y", "Z"])
        with h5py.File(self.folder / "old.h5") as old, h5py.File(self.folder / "new.h5") as new:
            self.assertLess(abs(new["embed/coordinates"][:90] - old["embed/coordinates"][:]).max(), 1e-12)
            self.assertAlmostEqual((new["embed/coordinates"][91] ** 2).sum(), 1)
        self.assertIn("line 93: the feature 'position' of 'Z' is 'boss'",
                      self.refusal("embed", *grown, self.write("nodes.csv", nodes + "Y,lead,A\nZ,boss,A\n")))
        self.assertIn("takes no --label", self.refusal("embed", *grown, "nodes.csv", "--label", "team"))

    def test_faults_name_their_cause(self) -> None:
        sage = ["--method", "graphsage", "--features"]
        self.assert_refused(["embed", *SAMPSON], [
            (["--method", "graphsage"], "needs --features"),
            ([*sage, "group", "--label", "group"], "would predict itself"),
            ([*sage, "group", "--supervised"], "needs a --label"),
            ([*sage, "group", "--dimensions", "3"], "must be even"),
            (["--features", "group"], "takes no --features"),
            (["--method", "netmf", "--dimensions", "19"], "which are 18"),
            (["--window", "51"], "from 1 to 50"),
            (["--hold-out", "0.001"], "--splits 0"),
            (["--label", "grup"], "'group'"),
        ])
