\name{ergmpi_read}
\alias{ergmpi_read}
\alias{ergmpi_report}
\title{Read or report a result file}
\description{
  \code{ergmpi_read} reads any result, and does not need the program. \code{ergmpi_report} writes its HTML report, and
  opens it in an interactive session.
}
\usage{
ergmpi_read(file, skip = c("iterations", "bridges"))
ergmpi_report(result, out = tempfile("ergmpi-", fileext = ".html"),
              figures = NULL, overwrite = FALSE)
}
\arguments{
  \item{file}{A result file, or a folder from \code{\link{ergmpi_job}} whose job has finished.}
  \item{skip}{Groups to leave unread. \code{NULL} reads all.}
  \item{result}{A result, or its file.}
  \item{out}{The page to write.}
  \item{figures}{A folder for the figures as SVG files.}
  \item{overwrite}{Whether to replace files that have other contents.}
}
\value{
  Nested lists that mirror the file, with its attributes as R's attributes. Arrays have the dimensions that the program's
  manual gives, and actors are numbered from 0. The fits of a batch are in \code{$batch}.

  A fit has the methods \code{print}, \code{summary}, \code{coef}, \code{vcov}, \code{logLik}, \code{nobs} (and so
  \code{AIC}, \code{BIC} and \code{confint}) and \code{predict}, which takes the options of \command{ergmpi predict} and
  returns a data frame of dyads. Any result with chains has \code{coda::as.mcmc.list}.
}
