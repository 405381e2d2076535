"""A job past a stated limit is refused with the figure, before it can use up memory or time."""
from examples import FLORENTINE
from support import ProgramTest

CAPPED = ["prlimit", "--as=500000000", "--cpu=5"]
CLOSURE = [*FLORENTINE, "--model", "edges + triangle", "--threads", "1"]


def empty(size: str, model: str) -> list[str]:
    return ["--size", size, "--undirected", "--model", model, "--threads", "1"]


class LimitsTest(ProgramTest):
    def test_each_limit(self) -> None:
        for arguments, figure in [
            (["stats", *empty("10000001", "edges")], "10 million"),
            (["stats", *empty("30000", "sociality")], "20000"),
            (["stats", *empty("30", "degree(0:1e9)")], "20000"),
            (["stats", *empty("30", "(" * 70 + "edges" + ")" * 70)], "64 deep"),
            (["stats", *empty("9000000", "edges")], "0.5 GB"),
            (["stats", "--edges", "/dev/zero", "--directed", "--model", "edges"], "0.5 GB"),
            (["fit", *empty("15000", "sociality")], "0.5 GB"),
            (["fit", *CLOSURE, "--draws", "1e12"], "0.5 GB"),
            (["fit", *CLOSURE, "--precision", "1e-9"], "0.5 GB"),
            (["fit", *CLOSURE, "--gof-draws", "1e7"], "0.5 GB"),
            (["gof", *CLOSURE, "--coef=-2,0", "--draws", "1e7"], "0.5 GB"),
            (["simulate", *CLOSURE, "--coef=-2,0", "--draws", "1e12"], "0.5 GB"),
            (["simulate", *CLOSURE, "--coef=-2,0", "--chains", "1e6"], "0.5 GB"),
            (["simulate", *CLOSURE, "--coef=-2,0", "--chains", "1e7"], "1000000"),
        ]:
            with self.subTest(arguments):
                self.assertIn(figure, self.refusal(*arguments, launch=CAPPED))
                self.assertEqual(self.files(), [])
