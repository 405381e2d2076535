# The methods that R users expect of a fitted model.

# A failed fit holds only its last iterate, which must not pass for an estimate.
trusted_fit <- function(object) {
  if (!attr(object$fit, "converged")) {
    stop("No trustworthy estimate. ", attr(object$fit, "diagnosis"), call. = FALSE)
  }
  object$fit
}

coef.ergmpi <- function(object, ...) stats::setNames(trusted_fit(object)$estimate, object$fit$names)

vcov.ergmpi <- function(object, ...) {
  structure(trusted_fit(object)$vcov, dimnames = list(object$fit$names, object$fit$names))
}

nobs.ergmpi <- function(object, ...) object$fit$dyads

logLik.ergmpi <- function(object, ...) {
  fit <- trusted_fit(object)
  structure(fit$loglik, df = sum(fit$offset == 0), nobs = fit$dyads, mc_error = fit$loglik_mc_error, class = "logLik")
}

summary.ergmpi <- function(object, ...) {
  fit <- trusted_fit(object)
  z <- ifelse(fit$offset == 0 & is.finite(fit$estimate), fit$estimate / fit$std_error, NA)
  coefficients <- cbind(fit$estimate, fit$std_error, fit$mc_error, z, 2 * stats::pnorm(-abs(z)))
  dimnames(coefficients) <- list(fit$names, c("Estimate", "Std. Error", "MC Error", "z value", "Pr(>|z|)"))
  structure(
    list(heading = fit_heading(object), coefficients = coefficients, loglik = fit$loglik,
         loglik_mc_error = fit$loglik_mc_error, aic = fit$aic, bic = fit$bic, method = attr(fit, "method"),
         relative = attr(fit, "loglik_is_relative") != 0, warnings = object$warnings),
    class = "summary.ergmpi"
  )
}

fit_heading <- function(object) {
  methods <- c(exact = "Exact Maximum Likelihood", mple = "Maximum Pseudolikelihood",
               mcmle = "Monte Carlo Maximum Likelihood")
  constraints <- attr(object$model, "constraints")
  paste0("Formula: ", attr(object$model, "formula"), if (nzchar(constraints)) paste("\nConstraints:", constraints),
         "\n\n", if (!is.null(object$fit[["taper"]])) "Tapered ",
         methods[[attr(object$fit, "method")]], " Results:\n\n")
}

print.summary.ergmpi <- function(x, ...) {
  cat(x$heading)
  stats::printCoefmat(x$coefficients, cs.ind = 1:2, tst.ind = 4, ...)
  if (!is.na(x$loglik)) {
    cat(sprintf("\nLog-%slikelihood%s: %.2f (MC error %.3f)\nAIC: %.2f  BIC: %.2f\n",
                if (x$method == "mple") "pseudo-" else "", if (x$relative) ", relative to the null model" else "",
                x$loglik, x$loglik_mc_error, x$aic, x$bic))
  }
  cat(sprintf("Warning: %s\n", x$warnings), sep = "")
  invisible(x)
}

print.ergmpi <- function(x, ...) {
  if (attr(x$fit, "converged")) {
    cat(fit_heading(x))
    print(coef(x), ...)
  } else {
    cat("No trustworthy estimate.", attr(x$fit, "diagnosis"), "\n")
  }
  invisible(x)
}

print.ergmpi_result <- function(x, ...) {
  cat(sprintf("A result of ergmpi, from %s, with the parts:\n%s\n", attr(x, "file"), toString(names(x))))
  invisible(x)
}

as.mcmc.list.ergmpi_result <- function(x, ...) { # nolint: object_name_linter.
  draws <- x[["chains"]][["statistics"]]
  if (is.null(draws)) stop("This result has no chains. An exact fit needs none.", call. = FALSE)
  interval <- attr(x$chains, "interval")
  coda::mcmc.list(lapply(seq_len(dim(draws)[1]), function(chain) {
    values <- matrix(draws[chain, , ], ncol = dim(draws)[3], dimnames = list(NULL, x$chains$names))
    coda::mcmc(values, start = interval, thin = interval)
  }))
}

predict.ergmpi <- function(object, ..., quiet = TRUE) {
  result <- ergmpi_run("predict", from = object, ..., quiet = quiet)
  unlink(attr(result, "file"))
  prediction <- result$prediction
  columns <- intersect(c("observed", "conditional", "std_error", "simulated", "imputed"), names(prediction))
  data.frame(c(pair_columns(prediction$dyads + 1, result$network$labels), prediction[columns]))
}
