# Tests of the installed R package. tests/cli/test_r.py runs them in an empty folder, with the example data's folder as
# the argument.
library(ergmpi)
options(ergmpi.launcher = c("mpirun", "--oversubscribe"), warn = 2)

check <- function(what, ...) if (!isTRUE(all(...))) stop("Failed: ", what, call. = FALSE)
same <- function(a, b, tolerance = 1e-6) isTRUE(all.equal(unname(c(a)), unname(c(b)), tolerance = tolerance))
refusal <- function(code) tryCatch(code, error = conditionMessage)
statistics <- function(formula, ...) {
  found <- ergmpi_run("stats", formula, ..., quiet = TRUE)$statistics
  setNames(found$values, found$names)
}

example <- function(file) read.csv(file.path(commandArgs(TRUE)[1], "florentine", file))
families <- example("nodes.csv")
marriages <- example("edges.csv")
flo <- network::as.network(marriages, directed = FALSE, vertices = families)
tied <- as.matrix(flo)
gap <- abs(outer(families$wealth, families$wealth, "-"))
pairs <- upper.tri(tied)

# A dyad-independent fit is R's own logistic regression.
fit <- ergmpi(flo ~ edges + edgecov(log(gap + 1)), quiet = TRUE)
logistic <- glm(tied[pairs] ~ log(gap[pairs] + 1), binomial, control = list(epsilon = 1e-12))
check("names as in statnet", identical(names(coef(fit)), c("edges", "edgecov.log(gap + 1)")))
check("estimates", same(coef(fit), coef(logistic)), same(vcov(fit), vcov(logistic), 1e-5))
check("likelihood", same(logLik(fit), logLik(logistic)), same(BIC(fit), BIC(logistic)), same(AIC(fit), fit$fit$aic))
check("summary", same(coef(summary(fit))[, -3], coef(summary(logistic)), 1e-5))
check("printing", any(grepl("Exact Maximum", capture.output(summary(fit)))))
predicted <- predict(fit)
check("predictions", same(sort(predicted$conditional), sort(fitted(logistic))),
      predicted$observed == tied[cbind(predicted$from, predicted$to)])
check("report", file.size(ergmpi_report(fit)) > 5000)

# Variables, other networks, and matrices whose names are in another order.
dimnames(gap) <- dimnames(tied)
shuffled <- gap[16:1, c(2:16, 1)]
network::set.network.attribute(flo, "distance", gap)
graph <- igraph::graph_from_data_frame(cbind(marriages, years = 1:20), FALSE, families[16:1, ])
settings <- list(stars = 2:3)
limit <- 40
found <- statistics(flo ~ edgecov(shuffled) + edgecov("distance") + edgecov(graph) + kstar(settings$stars) +
                      nodecov(~wealth > limit))
degrees <- rowSums(tied)
check("formulas", same(found, c(rep(sum(gap * tied) / 2, 2), 20, sum(choose(degrees, 2)), sum(choose(degrees, 3)),
                                sum(degrees[families$wealth > 40]))))
k <- 5
wealth <- 0
check("operators", same(statistics(flo ~ For(~kstar(k), k = 2) + S(~edges, ~(wealth > limit))),
                        c(sum(choose(degrees, 2)), sum(tied[families$wealth > 40, families$wealth > 40]) / 2)))
check("tie attributes", suppressWarnings(statistics(flo ~ edgecov(graph, "years")))[["edgecov.years"]] == 210)
rownames(shuffled)[1] <- "Nobody"
check("partly matching names", grepl("only partly", refusal(ergmpi(flo ~ edgecov(shuffled)))))

# Two modes, direction, awkward names and unobserved dyads.
attendance <- matrix(c(1, 0, 1, 1, 1, 0), 2, dimnames = list(c("=1+1", "a, \"b\""), c("<script>", "007", "7")))
price <- matrix(1:6, 2)
two_modes <- network::network(attendance, bipartite = 2, directed = FALSE)
check("two modes", same(statistics(two_modes ~ b1star(2) + edgecov(price)), c(3, 13)))
monks <- network::network(rbind(c(0, 1, NA), c(1, 0, 1), c(0, 0, 0)))
check("unobserved dyads", same(coef(ergmpi(monks ~ edges, quiet = TRUE)), log(3 / 2)))

# A sampled fit has the same bits from igraph on two ranks, and as a job folder.
decay <- 0.25
set.seed(1)
sampled <- ergmpi(flo ~ edges + gwesp(decay, fixed = TRUE), precision = 0.1, chains = 4, no_loglik = TRUE, quiet = TRUE)
chains <- coda::as.mcmc.list(sampled)
check("chains", coda::nchain(chains) == 4, coda::varnames(chains) == c("edges", "gwesp.fixed.0.25"),
      abs(mean(as.matrix(chains)[, "edges"]) - 20) < 1.5)
in_order <- igraph::graph_from_data_frame(marriages, FALSE, families)
set.seed(1)
on_ranks <- ergmpi(in_order ~ edges + gwesp(0.25, fixed = TRUE), precision = 0.1, chains = 4, no_loglik = TRUE,
                   ranks = 2, threads = 1, quiet = TRUE)
check("ranks", attr(on_ranks, "ranks") == 2, identical(coef(on_ranks), coef(sampled)))
set.seed(1)
ergmpi_job(flo ~ edges + gwesp(decay, fixed = TRUE), "job", precision = 0.1, chains = 4, eval.loglik = FALSE)
check("a job is not replaced", grepl("not empty", refusal(ergmpi_job(flo ~ edges, "job"))))
writeLines(c("#!/bin/bash", 'while [[ $1 == --* ]]; do shift; done; exec "$@"'), "srun")
check("a job can move", file.rename("job", "moved"),
      system("chmod +x srun && PATH=$PWD:$PATH && cd moved && bash job.sbatch", ignore.stdout = TRUE) == 0,
      identical(coef(ergmpi_read("moved")), coef(sampled)))

# Counts come from an attribute of the ties.
counted <- network::as.network(cbind(marriages, visits = 1:20), directed = FALSE, vertices = families)
poisson <- ergmpi(counted ~ sum + nodecov("wealth"), response = "visits", reference = ~Poisson, quiet = TRUE)
visits <- as.matrix(counted, attrname = "visits")
wealth <- outer(families$wealth, families$wealth, "+")
check("counts", same(coef(poisson), coef(glm(visits[pairs] ~ wealth[pairs], family = "poisson"))))

# Errors carry the program's words.
check("bad input", grepl("^[^\n]*Did you mean 'wealth'", refusal(ergmpi(flo ~ nodecov("welth"), quiet = TRUE))))
check("unknown options", grepl("^fit has no option --gfo", refusal(ergmpi(flo ~ edges, gfo = FALSE))))
failed <- tryCatch(ergmpi(flo ~ edges + kstar(1), quiet = TRUE), ergmpi_no_estimate = function(error) error$result)
check("a failed fit", grepl("No trustworthy estimate", refusal(coef(failed))))
