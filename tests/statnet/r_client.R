# Compares the installed R package with statnet, on statnet's own objects: Rscript tests/statnet/r_client.R
suppressMessages(library(ergm))
library(ergmpi)
data(florentine, sampson, faux.mesa.high, faux.dixon.high)
data(samplk)
mesa <- faux.mesa.high
grade <- mesa %v% "Grade"
kept <- c("Hisp", "White")
decay <- 0.7
cells <- matrix(c(TRUE, FALSE, FALSE, TRUE), 2)
events <- network(outer(1:9, 1:6, function(i, j) (i * j) %% 4 == 1) + 0, bipartite = 9, directed = FALSE)
cost <- outer(1:9, 1:6)

formulas <- c(
  flomarriage ~ edges + edgecov(flobusiness) + nodecov(~log(wealth)) + hamming(flobusiness) + degree(0:3),
  samplk3 ~ edges + mutual + edgecov(samplk1) + edgecov(t(as.matrix(samplk2))) + nodematch("group", diff = TRUE),
  samplike ~ edgecov(samplike, "nominations") + nodeofactor("cloisterville") + gwidegree(decay, TRUE),
  mesa ~ nodefactor("Race", levels = kept) + nodefactor("Race", levels = -LARGEST) + gwesp(decay, fixed = TRUE),
  mesa ~ nodemix("Sex", levels2 = cells) + nodefactor("Grade", levels = I(range(grade))) + edgecov(outer(grade, grade)),
  mesa ~ F(~gwesp(decay, TRUE), ~nodematch("Sex")) + S(~edges, ~(Grade > max(decay, 9))) + offset(edges),
  faux.dixon.high ~ edges + nodemix("race") + absdiff("grade", pow = decay) + nodematch("sex"):nodeicov("grade"),
  events ~ edges + b1star(2) + b2degree(1:2) + edgecov(cost)
)
for (formula in formulas) {
  ours <- suppressWarnings(ergmpi_run("stats", formula, quiet = TRUE))$statistics
  theirs <- summary(formula)
  cat(deparse1(formula), "\n")
  stopifnot(all.equal(ours$values, unname(theirs)))
  if (!identical(ours$names, names(theirs))) cat("  names differ:", setdiff(names(theirs), ours$names), "\n")
}

formula <- flomarriage ~ edges + edgecov(flobusiness) + absdiff("wealth")
ours <- ergmpi(formula, quiet = TRUE)
theirs <- suppressMessages(ergm(formula))
stopifnot(all.equal(coef(ours), coef(theirs), tolerance = 1e-6), all.equal(vcov(ours), vcov(theirs), tolerance = 1e-3),
          all.equal(BIC(ours), c(BIC(theirs)), tolerance = 1e-6))

formula <- samplike ~ edges + mutual + gwesp(decay, fixed = TRUE)
coefficients <- c(-2, 2, 0.1)
ours <- ergmpi_run("predict", formula, coef = coefficients, draws = 0, quiet = TRUE)$prediction
theirs <- predict(formula, coefficients, output = "matrix")
stopifnot(all.equal(ours$conditional, unname(theirs[ours$dyads + 1])))
cat("The fit and the predictions agree.\n")
