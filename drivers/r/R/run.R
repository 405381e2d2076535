# Running the program.

program_path <- function() {
  program <- getOption("ergmpi.program", Sys.getenv("ERGMPI", "ergmpi"))
  if (!nzchar(Sys.which(program))) {
    stop("Cannot find the program '", program, "'. Put it on the PATH, or set options(ergmpi.program = ...).",
         call. = FALSE)
  }
  path.expand(program)
}

# Passes on what the program says while it runs, and returns that with its exit status.
run_program <- function(arguments, ranks = 1, quiet = FALSE) {
  launcher <- if (ranks > 1) c(getOption("ergmpi.launcher", "mpirun"), "-n", as.integer(ranks))
  words <- shQuote(c(launcher, program_path(), arguments))
  speech <- pipe(paste(c(words, "</dev/null 2>&1 >/dev/null"), collapse = " "), "r", encoding = "UTF-8")
  on.exit(close(speech))
  said <- character()
  while (length(line <- readLines(speech, n = 1)) > 0) {
    if (startsWith(line, "Error: ")) quiet <- TRUE # errors and warnings become R's own
    if (!quiet && !startsWith(line, "Warning: ")) message(line)
    said <- c(said, line)
  }
  on.exit()
  wait_status <- close(speech)
  list(status = if (wait_status %% 256 == 0) wait_status %/% 256 else 1, said = said)
}

# The program's error, without its notes before it or the launcher's ruled remarks after it.
stop_for <- function(run) {
  lines <- run$said
  error <- cumsum(startsWith(lines, "Error: ")) > 0
  if (any(error)) lines <- lines[error & cumsum(error & startsWith(lines, "-----")) == 0]
  text <- sub("^Error: (\\S*job\\.ini, line \\d+: )?", "", paste(lines, collapse = "\n"))
  stop(errorCondition(text, class = "ergmpi_error", status = run$status))
}

ergmpi_run <- function(command, formula = NULL, constraints = NULL, ..., ranks = 1, out = NULL, quiet = FALSE) {
  folder <- tempfile("ergmpi-")
  on.exit(unlink(folder, recursive = TRUE))
  write_job(folder, formula, constraints, list(...))
  out <- if (is.null(out)) tempfile("ergmpi-", fileext = ".h5") else absolute(out)
  run <- run_program(c(command, "--job", file.path(folder, "job.ini"), "--out", out), ranks, quiet)
  if (!run$status %in% c(0, 3)) stop_for(run)
  result <- ergmpi_read(out)
  for (text in result[["warnings"]]) warning(text, call. = FALSE)
  if (run$status == 3 && is.null(result[["batch"]])) {
    diagnosis <- unlist(lapply(result, attr, "diagnosis"))
    stop(errorCondition(paste("No trustworthy estimate.", diagnosis), class = c("ergmpi_no_estimate", "ergmpi_error"),
                        status = 3, result = result))
  }
  result
}

ergmpi <- function(formula, constraints = NULL, ..., ranks = 1, out = NULL, quiet = FALSE) {
  ergmpi_run("fit", formula, constraints, ..., ranks = ranks, out = out, quiet = quiet)
}

result_address <- function(result) {
  if (!file.exists(attr(result, "file"))) {
    stop("The result's file is gone: ", attr(result, "file"), ". To keep one, give out = \"fit.h5\".", call. = FALSE)
  }
  paste(c(attr(result, "file"), attr(result, "name", exact = TRUE)), collapse = ":")
}

ergmpi_report <- function(result, out = tempfile("ergmpi-", fileext = ".html"), figures = NULL, overwrite = FALSE) {
  address <- if (is.character(result)) absolute(result) else result_address(result)
  arguments <- c("report", address, "--out", absolute(out), if (overwrite) "--overwrite")
  run <- run_program(c(arguments, if (!is.null(figures)) c("--figures", absolute(figures))), quiet = TRUE)
  if (run$status != 0) stop_for(run)
  if (interactive()) utils::browseURL(out)
  invisible(out)
}
