# A job is a folder with the network's files and job.ini, which holds the program's options.

# The lines of a job file, from options named as in R: `offset.coef` and `offset_coef` are `offset-coef`.
option_lines <- function(options) {
  if (length(options) > 0 && (is.null(names(options)) || !all(nzchar(names(options))))) {
    stop("Every option needs a name, as in precision = 0.01.", call. = FALSE)
  }
  unlist(Map(function(name, value) {
    if (is.null(value)) return(NULL)
    if (inherits(value, "ergmpi_result")) value <- result_address(value)
    if (inherits(value, "formula")) value <- deparse1(value)
    if (is.numeric(value)) value <- paste(sprintf("%.17g", as.double(value)), collapse = ",")
    if (name == "tables") value <- paste(value, collapse = ",")
    if (any(grepl("[\r\n]", value))) stop(sprintf("The value of %s must be on one line.", name), call. = FALSE)
    sprintf("%s = %s", chartr("._", "--", name), if (is.logical(value)) tolower(value) else value)
  }, names(options), options), use.names = FALSE)
}

# Writes the network and its covariates, and returns the options that describe the model.
model_options <- function(formula, constraints, folder, response) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    stop("The formula needs a network on its left, as in net ~ edges.", call. = FALSE)
  }
  parts <- network_parts(eval(formula[[2]], environment(formula)))
  job <- list2env(list(parts = parts, folder = folder, covariates = list()))
  model <- list(model = formula_text(formula, job), constraints = formula_text(constraints, job))
  files <- vapply(job$covariates, function(covariate) covariate$file, "")
  c(write_network(parts, folder, response), list(covariate = sprintf("%s=%s", names(files), files)), model)
}

# The arguments of statnet's ergm() whose names are not the program's.
from_statnet <- function(options) {
  if ("control" %in% names(options)) {
    stop("There is no control list. Give options directly, as in seed = 1 or precision = 0.01.", call. = FALSE)
  }
  if (identical(options[["estimate"]], "MPLE")) options$method <- "mple"
  if (isTRUE(options[["estimate"]] %in% c("MLE", "MPLE"))) options$estimate <- NULL
  if (isFALSE(options[["eval.loglik"]])) options$no_loglik <- TRUE
  options[["eval.loglik"]] <- NULL
  options
}

write_job <- function(folder, formula, constraints, options) {
  options <- from_statnet(options)
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  # Drawn here, so that set.seed() repeats a run.
  if (is.null(options[["seed"]])) options$seed <- sample.int(.Machine$integer.max, 1)
  for (name in intersect(names(options), c("from", "init", "pairs"))) { # a job file's paths start at its folder
    path <- options[[name]]
    if (is.character(path) && file.exists(sub("(\\.h5):.*", "\\1", path)) && !startsWith(path, "/")) {
      options[[name]] <- absolute(path)
    }
  }
  model <- list(constraints = constraints)
  if (!is.null(formula)) model <- model_options(formula, constraints, folder, options[["response"]])
  writeLines(enc2utf8(option_lines(c(model, options))), file.path(folder, "job.ini"), useBytes = TRUE)
}

absolute <- function(path) file.path(normalizePath(dirname(path), mustWork = TRUE), basename(path))

ergmpi_job <- function(formula, folder, constraints = NULL, ..., command = "fit", ranks = 4, time = "1:00:00") {
  if (length(list.files(folder, all.files = TRUE, no.. = TRUE)) > 0) {
    stop(sprintf("%s is not empty.", folder), call. = FALSE)
  }
  stopifnot(grepl("^[a-z]+$", command), grepl("^[0-9:-]+$", time))
  draft <- tempfile("ergmpi-") # so that a refused formula leaves nothing behind
  on.exit(unlink(draft, recursive = TRUE))
  write_job(draft, formula, constraints, list(..., out = "result.h5"))
  writeLines(c(
    "#!/bin/bash",
    "# From this folder: sbatch job.sbatch. If it ends with status 75, submit it again to resume.",
    sprintf("#SBATCH --job-name=ergmpi --ntasks=%d --time=%s --signal=USR1@120", as.integer(ranks), time),
    sprintf('exec srun --mpi=pmix --wait=60 "${ERGMPI:-ergmpi}" %s --job job.ini --threads 1', command)
  ), file.path(draft, "job.sbatch"))
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  if (!all(file.copy(list.files(draft, full.names = TRUE), folder))) stop("Cannot write to ", folder, call. = FALSE)
  invisible(folder)
}
