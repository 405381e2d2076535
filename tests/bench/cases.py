"""What is timed. A case runs on a small and a large input."""
from collections.abc import Callable
from dataclasses import dataclass

from inputs import Drawn, write_flows
from programs import write_table

INDEPENDENT = 'edges + nodematch("grade") + nodefactor("sex")'
POOLED = 'N(~edges + nodematch("grade") + gwesp(0.25, fixed=TRUE))'
MULTIPLEX = ('L(~edges, ~`1`) + L(~edges, ~`2`) + L(~mutual + nodematch("grade") + gwesp(0.25, fixed=TRUE))'
             ' + L(~edges, ~`1` & `2`) + mutualL(Ls=c(~`1`, ~`2`))')
COUNTS = 'sum + nonzero + nodematch("grade") + transitiveweights'
PANEL = 'edges + nodematch("grade") + gwesp(0.25, fixed=TRUE) + memory'
TRIANGLES = ["--undirected", "--model", "edges + triangle"]


@dataclass(frozen=True)
class Case:
    """`statnet` is an R call, in which `net` is the network, `model` its formula and `truth` its coefficients.

    With `after`, that command runs first and untimed, and the case reads its result as first.h5.
    """
    name: str
    sizes: tuple[int, ...]
    arguments: Callable[[Drawn], list[str]]
    statnet: str | None = None
    kind: str = "undirected"
    draws: int = 1
    after: Callable[[Drawn], list[str]] | None = None


def command(name: str, *more: str, model: str | None = None) -> Callable[[Drawn], list[str]]:
    return lambda network: [name, *network.options(), "--model", model or network.model, *more]


def at_truth(name: str, *more: str) -> Callable[[Drawn], list[str]]:
    return lambda network: [name, *network.options(), *network.at_truth(), *more]


def without_model(name: str, *more: str) -> Callable[[Drawn], list[str]]:
    return lambda network: [name, *network.options(), *more]


def on_empty(name: str, *more: str) -> Callable[[Drawn], list[str]]:
    return lambda network: [name, f"--size={network.actors}", *TRIANGLES, *more]


def on_result(*arguments: str) -> Callable[[Drawn], list[str]]:
    return lambda network: list(arguments)


def gergm(network: Drawn) -> list[str]:
    return ["gergm", "--directed", f"--edges={write_flows(network)}", f"--nodes={network.folder}/actors.csv",
            "--response=flow", "--marginal", 'edges + nodeocov("income")', "--model", "mutual + out2stars(0.8)"]


def simulation(kind: str) -> Case:
    control = "control.simulate.formula(MCMC.interval=16 * network.size(net))"
    return Case(f"simulate, {kind}", (150, 1500), at_truth("simulate", "--draws=1000"), kind=kind,
                statnet=f'simulate(model, coef=truth, nsim=1000, output="stats", control={control})')


def influence(network: Drawn) -> list[str]:
    """Along two channels: to the actors who are one, or two, places on in the list."""
    for step in (1, 2):
        write_table(network.folder / f"step{step}.csv", "from,to",
                    ((actor, actor + step) for actor in range(1, network.actors + 1 - step)))
    return ["influence", *network.options(), "--time=part", "--response=count", "--family=poisson",
            *(f"--channel=step{step}={network.folder}/step{step}.csv" for step in (1, 2))]


FIT_WITH_GOF = command("fit", "--gof", "--precision=0.1")
CASES = [
    Case("read and count", (150, 20_000), command("stats"), "summary(update(model, read_again() ~ .))"),
    Case("fit, exact", (150, 3000), command("fit", model=INDEPENDENT), f"ergm(net ~ {INDEPENDENT})"),
    Case("fit, mple", (150, 3000), command("fit", "--method=mple", "--errors=naive"),
         'ergm(model, estimate="MPLE", eval.loglik=FALSE)'),
    *(Case(f"fit, {kind}", (150, 1500), command("fit"), "ergm(model)", kind)
      for kind in ("undirected", "directed", "bipartite")),
    *map(simulation, ("undirected", "directed", "bipartite")),
    Case("fit, 20 pooled networks", (20, 150), command("fit", "--by=part", model=POOLED),
         f"ergm(Networks(parts()) ~ {POOLED})", draws=20),
    Case("fit, 2 layers", (100, 300), command("fit", "--layer=part", model=MULTIPLEX),
         f"ergm(Layer(parts()) ~ {MULTIPLEX})", "directed", draws=2),
    Case("fit, counts", (60, 150), command("fit", "--response=count", "--reference=Poisson", model=COUNTS),
         f'ergm(net ~ {COUNTS}, response="count", reference=~Poisson)'),
    Case("gergm", (20, 60), gergm, kind="directed"),
    Case("fit, 12 waves", (30, 150), command("fit", "--time=part", model=PANEL), draws=12),
    Case("fit, 12 waves by bootstrap", (30, 150),
         command("fit", "--time=part", "--method=mple", "--errors=bootstrap", model=PANEL), draws=12),
    Case("gof", (150, 1500), at_truth("gof", "--draws=100"),
         "gof(model, coef=truth, control=control.gof.formula(MCMC.interval=16 * network.size(net)))"),
    Case("sweep, exact", (7, 8), on_empty("sweep", "--grid=edges=-4:1:20", "--grid=triangle=-1:1:20", "--method=exact"),
         "ergm.allstats(network.initialize(network.size(net), directed=FALSE) ~ edges + triangle, force=TRUE)"),
    Case("sweep, sampled", (12, 30), on_empty("sweep", "--grid=edges=-6:1:50", "--grid=triangle=-0.5:0.5:3")),
    Case("study", (7, 20), on_empty("study", "--grid=edges=-1", "--grid=triangle=-0.2", "--replicates=1000")),
    Case("roles", (150, 20_000), command("roles", "--roles=3", "--starts=20", "--min-size=4")),
    Case("mixing", (150, 20_000), without_model("mixing", "--attribute=grade"), 'mixingmatrix(net, "grade")'),
    Case("blocks", (150, 20_000), without_model("blocks")),
    Case("layers", (150, 1500), without_model("layers", "--layer=part"), draws=3),
    *(Case(f"embed, {method}", (150, 20_000), without_model("embed", f"--method={method}", *more))
      for method, *more in (["node2vec"], ["netmf"], ["graphsage", "--features=grade,sex,income"])),
    Case("regress", (150, 5000), command("regress", model=INDEPENDENT + ' + absdiff("income")')),
    Case("ame, rank 0", (40, 150), command("ame", model=INDEPENDENT)),
    Case("ame, rank 2", (40, 100), command("ame", "--rank=2", "--precision=0.1", model=INDEPENDENT)),
    Case("influence", (40, 150), influence, kind="directed", draws=10),
    Case("predict", (150, 1500), at_truth("predict")),
    Case("read and count, at scale", (100_000, 1_000_000), command("stats")),
    Case("fit, exact, at scale", (100_000, 1_000_000), command("fit", model=INDEPENDENT)),
    Case("fit, mple, at scale", (100_000, 1_000_000), command("fit", "--method=mple", "--errors=naive")),
    Case("simulate 20 million proposals, at scale", (100_000, 1_000_000),
         at_truth("simulate", "--chains=1", "--burnin=0", "--draws=10", "--interval=2000000")),
    Case("write 1,000 networks", (150, 5000), at_truth("simulate", "--keep-networks", "--burnin=1", "--interval=1")),
    Case("show", (150, 1500), on_result("show", "first.h5"), after=FIT_WITH_GOF),
    Case("report", (150, 1500), on_result("report", "first.h5"), after=FIT_WITH_GOF),
    Case("export", (150, 1500), on_result("export", "first.h5"), after=FIT_WITH_GOF),
]
