"""Result files as other programs and later versions see them."""
import shutil

import h5py

from examples import FLORENTINE
from support import ROOT, ProgramTest

FORMAT_1 = str(ROOT / "tests" / "cli" / "fixtures" / "format-1.h5")


class ResultFileTest(ProgramTest):
    def test_layout_of_a_sampled_fit(self) -> None:
        printed = self.json("fit", *FLORENTINE, "--model", "edges + gwesp(0.25, fixed=TRUE)", "--gof", "--seed", "7",
                            "--chains", "5", "--precision", "0.1")
        with h5py.File(self.folder / "fit.h5") as result:
            self.assertEqual([result.attrs[name] for name in ["format_version", "command", "seed", "chains"]],
                             [1, "fit", 7, 5])
            self.assertEqual(result["job/precision"].asstr()[()], "0.1")
            self.assertEqual(list(result["fit/names"].asstr()), list(printed["coefficients"]))
            self.assertEqual(result["fit/loglik"][()], printed["loglik"])
            self.assertAlmostEqual(result["fit/vcov"][1, 1], result["fit/std_error"][1] ** 2)
            self.assertEqual(result["chains/statistics"].shape[::2], (5, 2))
            self.assertAlmostEqual(result["chains/statistics"][:, :, 0].mean(), 20, delta=1.5)
            for stage in ["iterations", "bridges"]:
                self.assertEqual(result[stage]["1/statistics"].ndim, 3)
            self.assertEqual(result["gof/degree/simulated"].shape, (200, len(result["gof/degree/observed"])))
            self.assertEqual(len(result["networks/offsets"]), 201)

    def test_kept_networks_match_their_statistics(self) -> None:
        self.ergmpi("simulate", *FLORENTINE, "--model", "edges", "--coef=-1", "--draws", "30", "--chains", "3",
                    "--keep-networks", "--seed", "1")
        with h5py.File(self.folder / "simulate.h5") as result:
            offsets = result["networks/offsets"][:]
            self.assertEqual(list(offsets[1:] - offsets[:-1]), list(result["chains/statistics"][:, :, 0].T.flat))
            self.assertEqual(result["networks/ties"].shape, (offsets[-1], 2))

    def test_format_1_still_opens(self) -> None:
        shown = self.json("show", FORMAT_1)
        self.assertAlmostEqual(shown["coefficients"]["nodecov.wealth"]["estimate"], 0.010546, places=6)
        self.assertEqual(shown["gof"]["degree"]["1"]["observed"], 4)
        simulated = self.json("simulate", "--from", FORMAT_1, "--seed", "1")["statistics"]
        self.assertAlmostEqual(simulated["edges"]["mean"], 20, delta=1)

    def test_other_files_are_refused(self) -> None:
        self.assertIn("not a result", self.refusal("show", self.write("notes.h5", "text")))
        h5py.File(self.folder / "foreign.h5", "w").close()
        self.assertIn("not a result", self.refusal("gof", "--from", "foreign.h5"))
        cut = shutil.copy(FORMAT_1, self.folder / "cut.h5")
        with open(cut, "r+b") as file:
            file.truncate(5000)
        self.assertIn("damaged", self.refusal("show", "cut.h5"))
        with h5py.File(shutil.copy(FORMAT_1, self.folder / "later.h5"), "r+") as result:
            result.attrs["format_version"] = 2
        self.assertIn("format 2", self.refusal("show", "later.h5"))
        with h5py.File(shutil.copy(FORMAT_1, self.folder / "edited.h5"), "r+") as result:
            result["network/ties"][0, 1] = 99
        self.assertIn("out of range", self.refusal("simulate", "--from", "edited.h5"))

    def test_a_write_that_fails_publishes_nothing(self) -> None:
        done = self.ergmpi("fit", *FLORENTINE, "--model", "edges", launch=["prlimit", "--fsize=4000"], status=1)
        self.assertIn("File too large", done.stderr)
        self.assertFalse([name for name in self.files() if name.endswith((".h5", ".partial"))])

    def test_labels_cannot_command_a_terminal(self) -> None:
        self.write("nodes.csv", "id,team\na,x\nb,x\nc,y\x1b[2J\nd,y\x1b[2J\n")
        self.write("edges.csv", "from,to\na,b\nb,c\n")
        done = self.ergmpi("stats", "--edges", "edges.csv", "--nodes", "nodes.csv", "--undirected",
                           "--model", 'nodefactor("team")')
        self.assertIn(r"nodefactor.team.y\x1b[2J", done.stdout)
        self.assertNotIn("\x1b", done.stdout + done.stderr)
