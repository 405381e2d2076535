# A network or igraph object as plain parts: `labels`, `attributes` (a named list of vectors), `ties` and `missing`
# (two columns of places), `directed`, `mode` (1 or 2 for each actor, or NULL), and two functions that look up a name:
# `tie_values` among the attributes of the ties and `covariate` among those of the whole network.

is_graph <- function(x) inherits(x, c("network", "igraph"))

network_parts <- function(x) {
  if (!is_graph(x)) stop("The left of the formula must be a network or an igraph object.", call. = FALSE)
  parts <- if (inherits(x, "network")) statnet_parts(x) else igraph_parts(x)
  parts$labels <- usable_labels(parts$labels, parts$size)
  parts$attributes <- Filter(function(values) is.atomic(values) && length(values) == parts$size, parts$attributes)
  parts
}

statnet_parts <- function(x) {
  size <- network::network.size(x)
  ends <- function(net) unclass(network::as.edgelist(net))[, 1:2, drop = FALSE]
  named <- setdiff(network::list.vertex.attributes(x), c("na", "vertex.names"))
  first_mode <- network::get.network.attribute(x, "bipartite")
  list(
    size = size,
    labels = network::network.vertex.names(x),
    attributes = sapply(named, function(name) network::get.vertex.attribute(x, name), simplify = FALSE),
    ties = ends(x),
    missing = ends(is.na(x)),
    directed = network::is.directed(x),
    mode = if (network::is.bipartite(x)) 1 + (seq_len(size) > first_mode),
    tie_values = function(name) {
      if (name %in% network::list.edge.attributes(x)) network::as.edgelist(x, attrname = name)[, 3]
    },
    covariate = function(name) network::get.network.attribute(x, name)
  )
}

igraph_parts <- function(x) {
  attributes <- igraph::vertex_attr(x)
  type <- attributes[["type"]]
  ties <- igraph::as_edgelist(x, names = FALSE)
  two_modes <- is.logical(type) && !igraph::is_directed(x) && isTRUE(all(type[ties[, 1]] != type[ties[, 2]]))
  list(
    size = igraph::vcount(x),
    labels = attributes[["name"]],
    attributes = attributes,
    ties = ties,
    missing = ties[0, , drop = FALSE],
    directed = igraph::is_directed(x),
    mode = if (two_modes) 1 + type,
    tie_values = function(name) igraph::edge_attr(x, name),
    covariate = function(name) igraph::graph_attr(x, name)
  )
}

# The program joins its files by label, so each actor needs one of its own.
usable_labels <- function(labels, size) {
  numbers <- sprintf("%d", seq_len(size))
  if (is.null(labels) || all(is.na(labels))) return(numbers)
  text <- trimws(if (is.numeric(labels)) sprintf("%.15g", as.double(labels)) else as.character(labels))
  if (!anyNA(labels) && !anyDuplicated(text) && all(nzchar(text)) && !any(grepl("[\r\n]", text))) return(text)
  warning("Some vertex names are missing or repeated, so the actors are numbered instead.", call. = FALSE)
  numbers
}

write_table <- function(columns, folder, name) {
  table <- data.frame(columns, check.names = FALSE)
  utils::write.csv(table, file.path(folder, name), row.names = FALSE, fileEncoding = "UTF-8")
  name
}

pair_columns <- function(pairs, labels) list(from = labels[pairs[, 1]], to = labels[pairs[, 2]])

tie_columns <- function(parts, response) {
  columns <- pair_columns(parts$ties, parts$labels)
  if (is.null(response)) return(columns)
  values <- parts$tie_values(response)
  if (is.null(values)) stop(sprintf("The ties have no attribute '%s'.", response), call. = FALSE)
  c(columns, stats::setNames(list(values), response))
}

# Returns the program's options that name the files.
write_network <- function(parts, folder, response) {
  actors <- c(list(vertex.names = parts$labels), parts$attributes)
  kind <- if (parts$directed) "directed" else "undirected"
  if (!is.null(parts$mode)) {
    own <- actors[["mode"]]
    if (!is.null(own) && !identical(match(own, own), match(parts$mode, parts$mode))) {
      stop("A two-mode network cannot have an attribute 'mode' that means something else. Rename it.", call. = FALSE)
    }
    actors$mode <- parts$mode
    kind <- "bipartite"
  }
  options <- list(
    edges = write_table(tie_columns(parts, response), folder, "edges.csv"),
    nodes = write_table(actors, folder, "nodes.csv"),
    header = "yes",
    separator = "comma"
  )
  if (nrow(parts$missing) > 0) {
    options$missing <- write_table(pair_columns(parts$missing, parts$labels), folder, "missing.csv")
  }
  options[[kind]] <- TRUE
  options
}
