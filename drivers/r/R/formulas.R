# The program reads statnet's formulas but cannot see R's variables. These functions put the values in their place.
# `job` is an environment with the network's `parts`, the `folder`, the `covariates` so far, the formula's `scope`
# and the `placeholders` of For().

joining_calls <- c("+", "-", ":", "*", "(", "~", "offset", "list", "c")
operator_terms <- c("F", "For", "S", "Sum", "Symmetrize", "Label", "Offset", "NodematchFilter", "Passthrough", "Dyads")
covariate_terms <- c("edgecov", "dyadcov")

calls <- function(expression, names) {
  is.call(expression) && sub(".*::", "", deparse1(expression[[1]])) %in% names
}

map_operands <- function(call, translate, ...) {
  call[-1] <- lapply(as.list(call)[-1], translate, ...)
  call
}

formula_text <- function(formula, job) {
  if (is.null(formula) || is.character(formula)) return(formula)
  job$scope <- environment(formula)
  deparse1(translate_terms(formula[[length(formula)]], job), control = "digits17")
}

translate_terms <- function(terms, job) {
  if (!is.call(terms)) return(terms)
  if (calls(terms, joining_calls)) return(map_operands(terms, translate_terms, job))
  if (calls(terms, covariate_terms)) return(translate_covariate_term(terms, job))
  if (calls(terms, operator_terms)) return(translate_operator(terms, job))
  map_operands(terms, translate_argument, job)
}

# An operator's first formula holds terms, and so does the filter of F(). Any other is an expression of attributes.
translate_operator <- function(term, job) {
  if (calls(term, "For")) {
    outer <- job$placeholders
    on.exit(job$placeholders <- outer)
    job$placeholders <- c(outer, names(term))
  }
  arguments <- as.list(term)[-1]
  of_terms <- vapply(arguments, function(argument) "~" %in% all.names(argument), TRUE)
  if (!calls(term, "F")) of_terms <- of_terms & cumsum(of_terms) == 1
  term[-1] <- Map(function(argument, nested) {
    if (nested) translate_terms(argument, job) else translate_argument(argument, job)
  }, arguments, of_terms)
  term
}

translate_covariate_term <- function(term, job) {
  given <- match.call(function(x, attrname) NULL, term)
  value <- eval(given$x, job$scope)
  attribute <- eval(given$attrname, job$scope)
  name <- deparse1(given$x)
  if (is.character(value)) {
    name <- value
    value <- job$parts$covariate(name)
  }
  if (!is_dyadic(value, job$parts)) {
    stop(sprintf("In %s, %s is not a network or a matrix with a row for each actor.", deparse1(term), name),
         call. = FALSE)
  }
  as.call(list(term[[1]], add_covariate(job, value, if (is.null(attribute)) name else attribute, attribute)))
}

translate_argument <- function(argument, job) {
  variables <- setdiff(all.vars(argument), c("T", "F"))
  if (length(variables) == 0) return(argument)
  for_the_program <- c(job$placeholders, "LARGEST", "SMALLEST", "COLLAPSE_SMALLEST", "~")
  if (any(all.names(argument) %in% for_the_program)) return(inline_variables(argument, job))
  value <- eval(argument, job$scope)
  if (is_dyadic(value, job$parts)) return(add_covariate(job, value, deparse1(argument)))
  if (inherits(value, "formula")) return(inline_variables(as.call(as.list(value)), job))
  if (is.atomic(value) || is.null(value)) as_source(value) else argument
}

# In an expression of attributes, such as ~age > limit, the attributes come first.
inline_variables <- function(expression, job) {
  if (is.call(expression)) return(map_operands(expression, inline_variables, job))
  name <- if (is.name(expression)) as.character(expression) else ""
  if (name %in% c("", ".", "vertex.names", job$placeholders, names(job$parts$attributes))) return(expression)
  value <- get0(name, job$scope)
  if (is.atomic(value) && !is.null(value)) as_source(value) else expression
}

as_source <- function(value) {
  plain <- as.vector(value)
  if (is.matrix(value)) return(call("matrix", plain, nrow = nrow(value)))
  if (inherits(value, "AsIs")) call("I", plain) else plain
}
