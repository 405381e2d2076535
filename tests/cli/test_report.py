"""Reports, as files and in a browser."""
import unittest
from xml.etree import ElementTree

from browser import CHROMIUM, inspect
from examples import AWKWARD_NAMES, FLORENTINE, SAMPSON, awkward_network
from support import ProgramTest

SEVEN = ["--size", "7", "--undirected", "--model", "edges + triangle"]
SAMPLED = ["--model", "edges + gwesp(0.25, fixed=TRUE)", "--precision", "0.1", "--no-loglik"]


class ReportTest(ProgramTest):
    def report(self, name: str, *arguments: str, status: int = 0) -> str:
        self.ergmpi(*arguments, "--seed", "1", "--chains", "4", "--out", f"{name}.h5", status=status)
        self.ergmpi("report", f"{name}.h5")
        return (self.folder / f"{name}.html").read_text(encoding="utf-8")

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_every_kind_of_report_opens_cleanly(self) -> None:
        awkward = awkward_network(self.folder)
        gof = ["gof", "gof-model"]
        networks = ["network", "simulated-network"]
        jobs = {
            "fit": (["fit", *FLORENTINE, *SAMPLED, "--gof"], ["coefficients", *gof, "chains", "iterations", *networks]),
            "awkward": (["fit", *awkward, "--model", 'edges + nodematch("team", diff=TRUE)', "--gof"],
                        ["coefficients", *gof, *networks]),
            "predict": (["predict", "--from", "awkward.h5"], ["marginal-effects", "network"]),
            "batch": (["fit", *SAMPSON, "--model", "edges", "--model", "edges + mutual"], ["coefficients"]),
            "gof": (["gof", "--from", "batch.h5:2", "--tables", "triadcensus,model"], [*gof, "chains", *networks]),
            "simulate": (["simulate", *SEVEN, "--coef=-1,0.2"], ["chains"]),
            "stats": (["stats", *awkward, "--model", 'nodefactor("team")'], ["network"]),
            "roles": (["roles", *SAMPSON, "--model", "edges + mutual", "--roles", "1:3", "--starts", "8", "--bootstrap",
                       "5", "--cross-tab", "group"],
                      ["network", "typical-egos", "coefficients", "bic", "optima", "cross-tab-1"]),
            "sweep": (["sweep", *SEVEN, "--grid", "edges=-4:4:15", "--grid", "triangle=-2:2:15"],
                      ["moments", "degeneracy", "attainable"]),
            "study": (["study", *SEVEN, "--grid", "edges=-1,0", "--grid", "triangle=-0.3:0.3:3", "--replicates", "30"],
                      ["accuracy", "no-estimate", "bias-maps"]),
        }
        for name, (arguments, _) in jobs.items():
            self.report(name, *arguments)
        self.report("failed", "fit", *awkward, "--model", "edges + kstar(1)", status=3)

        pages, console, requests = inspect(self.folder, [*jobs, "failed"])
        self.assertEqual(len(console), 1, console)
        self.assertIn("the console is heard", console[0])
        self.assertCountEqual(requests, [f"/{name}.html" for name in pages])
        self.assertEqual({name: pages[name]["figures"] for name in jobs}, {name: jobs[name][1] for name in jobs})
        for name, page in pages.items():
            with self.subTest(name):
                self.assertEqual(page["faults"], [])
                self.assertFalse(page["too_wide"])
                self.assertFalse({"script", "img", "b"} & set(page["tags"]))
        for name in AWKWARD_NAMES:
            self.assertIn(name, pages["awkward"]["text"])
            self.assertIn(name, pages["predict"]["text"])
        self.assertIn("The fit converged", pages["fit"]["text"])
        self.assertIn("no trustworthy estimate: the model is not identified", pages["failed"]["text"])

    def test_the_verdict_names_what_the_model_misses(self) -> None:
        cliques = "".join(f"{i},{j}\n" for i in range(40) for j in range(i) if i // 4 == j // 4)
        page = self.report("fit", "fit", "--edges", self.write("cliques.csv", "from,to\n" + cliques), "--undirected",
                           "--model", "edges", "--gof")
        self.assertRegex(page, "does not reproduce the shared partners of ties.*espartners 2: 60 observed.*gwesp")
        self.assertIn("reproduces</strong> its own statistics", page)

    def test_figures_are_files_too(self) -> None:
        self.report("fit", "fit", *awkward_network(self.folder), "--model", "edges")
        written = self.json("report", "fit.h5", "--figures", "figures")["figures"]
        self.assertEqual(written, ["figures/coefficients.svg", "figures/network.svg"])
        drawing = ElementTree.parse(self.folder / written[1])
        self.assertLessEqual(set(AWKWARD_NAMES), {tip.text for tip in drawing.findall(".//{*}title")})

    def test_nothing_is_replaced_unasked(self) -> None:
        page = self.report("fit", "fit", *SAMPSON, "--model", "edges")
        self.assertIn("--overwrite", self.refusal("report", "fit.h5", "--colour", "group"))
        self.assertEqual((self.folder / "fit.html").read_text(encoding="utf-8"), page)
        self.assertIn("the result itself", self.refusal("report", "fit.h5", "--out", "./fit.h5", "--overwrite"))
        self.assertIn("Did you mean 'group'", self.refusal("report", "fit.h5", "--colour", "grup"))
        self.ergmpi("report", "fit.h5", "--colour", "group", "--overwrite")
        self.assertIn("group = Turks", (self.folder / "fit.html").read_text(encoding="utf-8"))

    def test_a_large_network_gives_a_small_page(self) -> None:
        ties = "".join(f"a{i},a{(i * step + 1) % 100_000}\n" for i in range(100_000) for step in (1, 7))
        page = self.report("fit", "fit", "--edges", self.write("ties.csv", "from,to\n" + ties), "--undirected",
                           "--model", "edges")
        self.assertIn("600 of 100000 actors", page)
        self.assertLess(len(page), 300_000)
