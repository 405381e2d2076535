# Runs a list of jobs in statnet, in one process because R is slow to start:  Rscript jobs.R JOBS.json ANSWERS.json
# A job has a network's folder and kind, and a formula. With coefficients it is a simulation, with a call it is that
# call, and otherwise a summary.
# A simulation answers with its CPU time less the set-up, and two series: the first statistic and the sum of the others.
suppressMessages({ library(ergm); library(jsonlite) })

read_network <- function(folder, kind) {
  read <- function(name) read.csv(file.path(folder, paste0(name, ".csv")))
  actors <- read("actors")
  size <- nrow(actors)
  first_mode <- if (kind == "bipartite") sum(actors$mode == 1) else FALSE
  net <- network.initialize(size, directed = kind == "directed", bipartite = first_mode)
  for (name in names(actors)[-1]) net %v% name <- actors[[name]]
  ties <- read("ties")
  net <- add.edges(net, ties$from, ties$to)
  for (name in names(ties)[-(1:2)]) net %e% name <- ties[[name]]
  scope <- list2env(list(net = net, read_again = function() read_network(folder, kind)$net))
  scope$parts <- function() lapply(unique(ties$part), function(part) {
    own <- ties[ties$part == part, ]
    add.edges(delete.edges(network.copy(net), seq_len(nrow(ties))), own$from, own$to)
  })
  for (name in setdiff(sub(".csv", "", list.files(folder), fixed = TRUE), c("actors", "ties"))) {
    pairs <- read(name)
    cells <- matrix(0, size, size)
    cells[cbind(pairs$from, pairs$to)] <- pairs$value
    if (kind != "directed") cells <- cells + t(cells)
    if (first_mode) cells <- cells[1:first_mode, -(1:first_mode)]
    scope[[name]] <- cells
    scope$net %n% name <- cells
  }
  scope
}

cpu_seconds <- function(work) sum(system.time(work, gcFirst = FALSE)[c("user.self", "sys.self")])

simulation <- function(job, model, scope) {
  # Constraints take a network where terms take a matrix.
  if (grepl("kin", job$constraints)) scope <- list2env(list(kin = network(scope$kin, directed = FALSE)))
  draw <- function(draws, interval, burnin) simulate(
    model, coef = unlist(job$coefficients), nsim = draws, output = "stats",
    constraints = as.formula(paste("~", job$constraints), scope),
    control = control.simulate.formula(MCMC.interval = interval, MCMC.burnin = burnin))
  set_up <- min(replicate(2, cpu_seconds(draw(1, 1, 1))))
  seconds <- cpu_seconds(drawn <- draw(job$draws, job$interval, job$burnin))
  list(seconds = max(seconds - set_up, 1e-3), series = rbind(drawn[, 1], rowSums(drawn[, -1, drop = FALSE])))
}

# The CPU time of a call, with the precision of a sampled fit or the series of a simulation.
timed_call <- function(job, model, scope) {
  if (grepl("parts()", job$call, fixed = TRUE)) library(ergm.multi)
  if (grepl("response", job$call, fixed = TRUE)) library(ergm.count)
  invisible(summary(network.initialize(3) ~ edges)) # loads the term tables before the clock starts
  seconds <- cpu_seconds(made <- eval(str2lang(job$call), list(model = model, truth = unlist(job$truth)), scope))
  if (startsWith(job$call, "simulate(")) return(list(seconds = seconds, series = t(unclass(made))))
  if (!inherits(made, "ergm") || is.null(made$sample)) return(list(seconds = seconds))
  list(seconds = seconds, precision = sqrt(max(diag(vcov(made, sources = "estimation")) / diag(vcov(made)))),
       `loglik-precision` = sqrt(sum(attr(made$mle.lik, "vcov"))))
}

scopes <- list()
answer <- function(job) {
  if (is.null(scopes[[job$folder]])) scopes[[job$folder]] <<- read_network(job$folder, job$kind)
  scope <- scopes[[job$folder]]
  model <- as.formula(paste("net ~", job$formula), scope)
  # With its cache, ergm 4.12 gives counts of reciprocal partners that depend on the order of the actors.
  options(ergm.term = list(cache.sp = !grepl("RTP", job$formula)))
  if (!is.null(job$coefficients)) return(simulation(job, model, scope))
  if (!is.null(job$call)) return(timed_call(job, model, scope))
  statistics <- summary(model)
  list(names = I(as.character(names(statistics))), values = I(as.numeric(statistics)))
}

set.seed(1)
paths <- commandArgs(TRUE)
answers <- lapply(read_json(paths[1]), function(job) tryCatch(
  suppressMessages(suppressWarnings(answer(job))), error = function(e) list(error = conditionMessage(e))))
write_json(answers, paths[2], auto_unbox = TRUE, digits = NA, na = "string")
