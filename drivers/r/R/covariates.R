# Matrices and other networks on the same actors, written as dyad covariates.

is_dyadic <- function(value, parts) {
  if (is_graph(value)) return(TRUE)
  shape <- as.numeric(dim(value))
  identical(shape, rep(as.numeric(parts$size), 2)) ||
    (!is.null(parts$mode) && identical(shape, as.numeric(tabulate(parts$mode, 2))))
}

# The actors that a covariate's rows stand for: by name if it has the network's names, and else by position.
matched_labels <- function(own, labels, name) {
  own <- trimws(own)
  if (length(own) == length(labels) && setequal(own, labels)) return(own)
  if (any(own %in% labels) && !identical(own, sprintf("%d", seq_along(own)))) {
    stop(sprintf("The names in %s are only partly those of the actors: it lacks '%s'.", name, setdiff(labels, own)[1]),
         call. = FALSE)
  }
  labels
}

matrix_columns <- function(value, parts, name) {
  value <- as.matrix(value)
  rows <- columns <- parts$labels
  if (nrow(value) < parts$size) {
    rows <- rows[parts$mode == 1]
    columns <- columns[parts$mode == 2]
  } else {
    if (is.null(rownames(value))) rownames(value) <- colnames(value)
    if (is.null(colnames(value))) colnames(value) <- rownames(value)
  }
  dimnames(value) <- list(matched_labels(rownames(value), rows, name), matched_labels(colnames(value), columns, name))
  if (!is.null(parts$mode)) {
    value <- value[parts$labels[parts$mode == 1], parts$labels[parts$mode == 2], drop = FALSE]
  }
  cells <- lapply(seq_len(ncol(value)), function(column) as.numeric(value[, column]))
  stats::setNames(c(list(rownames(value)), cells), c("vertex.names", colnames(value)))
}

graph_columns <- function(value, parts, name, attribute) {
  other <- network_parts(value)
  if (other$size != parts$size) {
    stop(sprintf("%s has %d actors, and the network %d.", name, other$size, parts$size), call. = FALSE)
  }
  if (other$directed && !parts$directed) stop(sprintf("%s is directed, and the network is not.", name), call. = FALSE)
  pairs <- other$ties
  values <- if (!is.null(attribute)) other$tie_values(attribute)
  if (!is.null(attribute) && is.null(values)) stop("The ties have no attribute ", attribute, ".", call. = FALSE)
  if (parts$directed && !other$directed) {
    pairs <- rbind(pairs, pairs[, 2:1, drop = FALSE])
    values <- c(values, values)
  }
  columns <- pair_columns(pairs, matched_labels(other$labels, parts$labels, name))
  columns$value <- values
  columns
}

# Writes the covariate, and returns the name by which the formula can ask for it.
add_covariate <- function(job, value, name, attribute = NULL) {
  if (grepl("[=#\"']", name)) name <- make.names(name) # the job file would misread these
  known <- job$covariates[[name]]
  if (!is.null(known) && identical(known$value, value)) return(name)
  name <- utils::tail(make.unique(c(names(job$covariates), name)), 1)
  columns <- if (is_graph(value)) {
    graph_columns(value, job$parts, name, attribute)
  } else {
    matrix_columns(value, job$parts, name)
  }
  file <- write_table(columns, job$folder, sprintf("covariate-%d.csv", length(job$covariates) + 1))
  job$covariates[[name]] <- list(value = value, file = file)
  name
}
