# A result file as nested lists. HDF5's attributes become R's.

as_plain <- function(values) {
  if (is.character(values)) Encoding(values) <- "UTF-8"
  if (inherits(values, "integer64")) as.character(values) else values # only a seed is so large
}

read_array <- function(dataset) {
  extent <- dataset$dims
  values <- if (prod(extent) > 0) {
    as_plain(dataset$read())
  } else if (inherits(dataset$get_type(), "H5T_STRING")) {
    character()
  } else {
    numeric()
  }
  if (length(extent) > 1) aperm(array(values, extent)) else values # hdf5r reverses the dimensions
}

read_group <- function(group, skip) {
  children <- sapply(setdiff(names(group), skip), function(name) {
    child <- group[[name]]
    on.exit(child$close())
    if (inherits(child, "H5Group")) read_group(child, skip) else read_array(child)
  }, simplify = FALSE)
  for (name in hdf5r::h5attr_names(group)) attr(children, name) <- as_plain(hdf5r::h5attr(group, name))
  children
}

as_result <- function(result, file) {
  if (!is.null(result[["batch"]])) result$batch[] <- lapply(result$batch, as_result, file)
  structure(result, file = file, class = c(if (!is.null(result[["fit"]])) "ergmpi", "ergmpi_result"))
}

ergmpi_read <- function(file, skip = c("iterations", "bridges")) {
  if (dir.exists(file)) file <- file.path(file, "result.h5")
  if (!file.exists(file)) stop("There is no file ", file, ". Has its job finished?", call. = FALSE)
  file <- normalizePath(file)
  if (!hdf5r::is_hdf5(file)) stop(file, " is not a result of ergmpi.", call. = FALSE)
  root <- hdf5r::H5File$new(file, "r")
  on.exit(root$close_all())
  if (!root$attr_exists("ergmpi_version")) stop(file, " is not a result of ergmpi.", call. = FALSE)
  if (hdf5r::h5attr(root, "format_version") > 1) stop(file, " needs a later version of this package.", call. = FALSE)
  as_result(read_group(root, skip), file)
}
