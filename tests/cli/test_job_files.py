"""Options: on the command line, and in job files as people write them."""
import shutil

from examples import FLORENTINE, JOBS
from support import ProgramTest

CLEAN = 'edges = data/edges.csv\nnodes = data/nodes.csv\nundirected = true\nmodel = edges + nodecov("wealth")\n'


class JobFileTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(JOBS / "data" / "florentine", self.folder / "jobs" / "data")

    def job(self, text: str) -> list[str]:
        return ["stats", "--job", self.write("jobs/job.ini", text)]

    def test_every_spelling_gives_the_same(self) -> None:
        for text in [
            CLEAN,
            "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
            CLEAN.replace("\n", "\r"),
            CLEAN.replace(" = ", ": "),
            CLEAN.replace(" = ", " =\u00a0").replace("undirected", "Undirected").replace("true", "YES"),
            "--" + CLEAN.replace(" = true", "").replace(" = ", " ").strip().replace("\n", "\n--"),
            CLEAN.replace(" + ", "   # density\n   + ") + "; comment\n[FIT]\nprecision = 1\n",
            CLEAN.replace("model = ", "[stats]\nmodel = '").replace('")', "\")'"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.json(*self.job(text))["statistics"], {"edges": 20, "nodecov.wealth": 2168})

    def test_the_command_line_wins(self) -> None:
        self.assertEqual(self.json(*self.job(CLEAN), "--model", "triangle")["statistics"], {"triangle": 3})
        directed = self.json(*self.job(CLEAN), "--directed", "--model", "mutual")
        self.assertEqual(directed["statistics"], {"mutual": 0})

    def test_faults_name_their_line(self) -> None:
        for line, words in [("modle = x", "'--model'"), ("directed = perhaps", "true or false"), ("seed = x", "whole"),
                            ("constraints = bd(", "never closed"), ("model = triangle", "given twice"),
                            ("gof = true", "under its name")]:
            with self.subTest(line):
                self.assertRegex(self.refusal(*self.job(CLEAN + line)), f"job.ini, line 5: .*{words}")


class CommandLineTest(ProgramTest):
    def test_faults_name_their_cause(self) -> None:
        for arguments, words in [
            (["fti"], "'fit'"),
            (["fit", *FLORENTINE, "--model", "edges", "+", "triangle"], "quotes"),
            (["fit", *FLORENTINE, "--model", "--gof"], "--model needs a value"),
            (["fit", *FLORENTINE, "--model", "edges", "--method", "mle"], "mcmle"),
            (["fit", *FLORENTINE, "--model", "edges", "--wall-time", "soon"], "2:00:00"),
            (["fit", *FLORENTINE, "--model", "edges", "--each", "school"], "for --each"),
            (["gof", "--from", "fit.h5", "--model", "edges", "--constraints", "~.", "--directed"], "out --directed"),
            (["show"], "show fit.h5"),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.refusal(*arguments))

    def test_every_command_has_help(self) -> None:
        listed = self.ergmpi("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        for command in [line.split()[0] for line in listed.splitlines()]:
            self.assertIn(f"Usage: ergmpi {command}", self.ergmpi(command, "--help").stdout)
        self.assertRegex(self.ergmpi("--version").stdout, r"^ergmpi \d+\.\d+\.\d+\n$")
