#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/sampling/simulate.hpp"

namespace ergmpi {

class Profile;

enum class Method : std::uint8_t { automatic, exact, mple, mcmle };

struct FitOptions {
  ChainOptions sampling;
  Method method = Method::automatic;
  bool godambe = true;  ///< for an MPLE; otherwise its errors are the naive ones
  double precision = 0.03;
  bool loglik = true;
  std::optional<double> loglik_precision;
  std::optional<std::size_t> draws;         ///< the least size of the final sample
  std::vector<double> offset_coefficients;  ///< one for each offset, in order
  std::vector<double> target_statistics;    ///< one for each coefficient that is not an offset; or empty
  std::vector<double> start;                ///< one for each coefficient, NaN where not given; or empty
  bool taper = false;
  std::size_t replicates = 0;  ///< if not 0, an MPLE has the errors of a bootstrap over its networks or waves

  void serialize(auto& archive) {
    archive(sampling, method, godambe, precision, loglik, loglik_precision, draws, offset_coefficients,
            target_statistics, start, taper, replicates);
  }
};

enum class Outcome : std::uint8_t {
  converged,
  not_identified,  ///< the statistics are linearly dependent
  recedes,         ///< the likelihood rises for ever along a combination of coefficients
  degenerate,
  not_converged
};

/// The chains of one MCMLE iteration or one bridge.
struct SampleRecord {
  std::vector<double> coefficients;
  std::uint64_t interval = 0;
  Draws draws;

  void serialize(auto& archive) { archive(coefficients, interval, draws); }
};

/// Vectors have one entry for each coefficient, NaN where it is undefined.
struct Fit {
  static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

  Method method = Method::exact;  ///< never `automatic`
  Outcome outcome = Outcome::converged;
  std::string diagnosis;  ///< unless converged: what went wrong and what to change

  std::vector<std::string> names;
  std::vector<double> observed;  ///< the statistics that were matched
  std::vector<double> estimate;  ///< may be infinite; the last iterate of a failed fit
  std::vector<bool> offset;
  std::vector<double> std_error;
  std::vector<double> naive_std_error;  ///< MPLE only; otherwise empty
  std::vector<double> mc_error;
  std::vector<double> covariance;  ///< square, row after row
  std::vector<double> replicates;  ///< of a bootstrap, likewise; otherwise empty
  Taper taper;

  double loglik = undefined;  ///< the pseudo-likelihood for an MPLE
  double loglik_mc_error = undefined;
  bool loglik_is_relative = false;  ///< to the null model under a dyad-dependent constraint
  double null_loglik = undefined;
  double dyads = 0;  ///< free and observed: the sample size of the BIC
  double aic = undefined;
  double bic = undefined;

  SampleRecord sample;                 ///< the final one; empty for an exact fit
  std::vector<DrawSummary> summaries;  ///< of that sample
  std::vector<SampleRecord> iterations;
  std::vector<SampleRecord> bridges;
  std::uint64_t proposals = 0;

  void serialize(auto& archive) {
    archive(method, outcome, diagnosis, names, observed, estimate, offset, std_error, naive_std_error, mc_error,
            covariance, replicates, taper, loglik, loglik_mc_error, loglik_is_relative, null_loglik, dyads, aic, bic,
            sample, summaries, iterations, bridges, proposals);
  }
};

/// Sets the AIC and the BIC from the log-likelihood and the number of coefficients that were estimated.
void set_criteria(Fit& fit, double estimated);

/// Throws the InputError that `fit` would for options that do not suit the model, without computing anything.
void check_fit_options(const Model& model, const FitOptions& options);

/// Estimates the model. A fit that cannot be trusted is returned with its outcome and diagnosis; only options that do
/// not suit the model throw, as an InputError.
Fit fit(const Shared<Model>& model, const FitOptions& options, Team& team, Observer& observer,
        Profile* profile = nullptr);

}  // namespace ergmpi
