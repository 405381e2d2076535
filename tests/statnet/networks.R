# Answers the jobs of compare_networks.py with ergm.multi: Rscript networks.R JOBS.json ANSWERS.json
suppressMessages(library(ergm.multi))

read_part <- function(ties, actors, kind) {
  first_mode <- if (kind == "bipartite") sum(actors$mode == 1) else FALSE
  part <- network.initialize(nrow(actors), directed = kind == "directed", bipartite = first_mode)
  if (nrow(ties) > 0) add.edges(part, match(ties$from, actors$id), match(ties$to, actors$id))
  for (column in setdiff(names(actors), c("id", "part"))) {
    part %v% column <- actors[[column]]
    if (length(unique(actors[[column]])) == 1) part %n% column <- actors[[column]][1]
  }
  part
}

read_parts <- function(job) {
  ties <- read.csv(file.path(job$folder, "ties.csv"))
  actors <- read.csv(file.path(job$folder, "actors.csv"))
  names <- sort(unique(c(ties$part, actors$part)))
  parts <- lapply(setNames(names, names), function(name) {
    read_part(ties[ties$part == name, ], if (is.null(actors$part)) actors else actors[actors$part == name, ], job$kind)
  })
  if (job$several == "layer") Layer(parts) else Networks(parts)
}

answer <- function(job, joined) {
  formula <- as.formula(paste("joined ~", job$formula))
  if (!job$fit) {
    statistics <- summary(formula)
    return(list(names = I(names(statistics)), values = I(unname(statistics))))
  }
  time <- system.time(fit <- suppressMessages(ergm(formula, control = control.ergm(seed = 1))))
  list(names = I(names(coef(fit))), values = I(unname(coef(fit))), std_errors = I(unname(sqrt(diag(vcov(fit))))),
       mc_errors = I(unname(sqrt(diag(vcov(fit, sources = "estimation"))))), loglik = as.numeric(logLik(fit)),
       loglik_mc_error = sqrt(sum(attr(logLik(fit), "vcov"))), seconds = time[["user.self"]] + time[["sys.self"]])
}

files <- commandArgs(trailingOnly = TRUE)
read <- new.env()
answers <- lapply(jsonlite::read_json(files[1]), function(job) {
  if (is.null(read[[job$folder]])) read[[job$folder]] <- read_parts(job)
  tryCatch(answer(job, read[[job$folder]]), error = function(error) list(error = conditionMessage(error)))
})
jsonlite::write_json(answers, files[2], auto_unbox = TRUE, digits = NA)
