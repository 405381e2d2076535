\name{ergmpi}
\alias{ergmpi}
\alias{ergmpi_run}
\alias{ergmpi_job}
\title{Run the ergmpi program on a network}
\description{
  \code{ergmpi} fits an exponential random graph model. \code{ergmpi_run} runs any command that computes, such as
  \code{"simulate"}, \code{"gof"} or \code{"roles"}. \code{ergmpi_job} runs nothing: it writes a folder to copy to a
  cluster and submit with \command{sbatch job.sbatch}.
}
\usage{
ergmpi(formula, constraints = NULL, ..., ranks = 1, out = NULL, quiet = FALSE)
ergmpi_run(command, formula = NULL, constraints = NULL, ..., ranks = 1,
           out = NULL, quiet = FALSE)
ergmpi_job(formula, folder, constraints = NULL, ..., command = "fit",
           ranks = 4, time = "1:00:00")
}
\arguments{
  \item{formula}{A statnet formula with a \code{network} or \code{igraph} object on its left. Its terms may name R's
    variables. A matrix or a second network is joined by name if it has the vertex names, and otherwise by position.}
  \item{constraints}{A one-sided formula, as in statnet.}
  \item{\dots}{The program's options, with \code{.} or \code{_} for \code{-}: \code{precision = 0.01},
    \code{offset.coef = -Inf}, \code{gof = TRUE}, \code{from = fit}. The seed is drawn from R's generator unless given.}
  \item{ranks}{MPI ranks. One rank uses all the cores as threads, and needs no launcher.}
  \item{out}{Where to keep the result file. By default it lasts only as long as the R session.}
  \item{quiet}{Whether to hide the program's notes and progress.}
  \item{command}{One of the program's commands.}
  \item{folder}{A new or empty folder.}
  \item{time}{Slurm's time limit.}
}
\details{
  The program is \code{getOption("ergmpi.program")}, else the environment variable \env{ERGMPI}, else \command{ergmpi} on
  the path. Several ranks are started by \code{getOption("ergmpi.launcher", "mpirun")}, which may be several words.

  Bad input is an error of class \code{ergmpi_error}. A fit with no trustworthy estimate is one of class
  \code{ergmpi_no_estimate} too, whose element \code{result} can be given to \code{\link{ergmpi_report}}.
}
\value{The result, as \code{\link{ergmpi_read}} returns it. \code{ergmpi_job} returns the folder.}
\examples{
\dontrun{
data(florentine, package = "ergm")
fit <- ergmpi(flomarriage ~ edges + edgecov(flobusiness) + gwesp(0.25, fixed = TRUE))
summary(fit)
}
}
