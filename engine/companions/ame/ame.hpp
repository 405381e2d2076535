#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/companions/glm/family.hpp"
#include "engine/gof/gof.hpp"
#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"

// Additive and multiplicative effects (Hoff 2021). A dyad's latent value is x'β + a_i + b_j + u_i'v_j + e_ij, with e_ij
// and e_ji correlated, or if undirected x'β + a_i + a_j + u_i'Λu_j + e_ij. A binary tie is the event that it exceeds 0.

namespace ergmpi {

struct AmeSpec {
  NamedNetwork ties;
  std::string formula;
  Family family = Family::binomial;  ///< or Gaussian
  std::size_t rank = 0;              ///< of the multiplicative term; 0 is the social relations model

  void serialize(auto& archive) { archive(ties, formula, family, rank); }
};

struct AmeOptions {
  Seed seed;
  std::size_t chains = 4;
  double precision = 0.03;              ///< the largest Monte Carlo error of a mean, in posterior standard deviations
  std::uint64_t most_sweeps = 500'000;  ///< of each chain
  std::size_t checks = 200;             ///< networks to draw from the posterior predictive distribution
  std::optional<std::string> tables;    ///< goodness-of-fit tables to measure on them, as in `GofOptions`
};

/// Matrices are stored row after row.
struct Ame {
  std::string diagnosis;  ///< if the chains did not converge; there are then only the chains

  std::vector<std::string> names;  ///< the coefficients, and then the variances
  Draws draws;
  std::vector<DrawSummary> summaries;
  std::vector<double> lower;  ///< of the central 95% interval
  std::vector<double> upper;
  std::uint64_t sweeps = 0;  ///< of each chain
  std::uint64_t burnin = 0;
  std::uint64_t interval = 0;

  // Posterior means.
  std::vector<double> effects;         ///< (actor, sender or receiver); one column if undirected
  std::vector<double> fitted;          ///< (tail, head): the probability of a tie, or its expected value
  std::vector<double> multiplicative;  ///< (tail, head)

  // The mean multiplicative term is nearest to senders × diag(scales) × receivers'. Only that product is identified.
  std::vector<double> scales;     ///< eigenvalues if undirected, else singular values
  std::vector<double> senders;    ///< (actor, dimension), with orthonormal columns
  std::vector<double> receivers;  ///< likewise; empty if undirected, when they are the senders

  GofTable checks;  ///< moments that the covariates alone would not reproduce
  std::vector<GofTable> tables;
};

class AmeData;

/// Samples the posterior until it is known to the precision. Time and memory grow with the square of the actors.
Ame sample_ame(const Shared<AmeData>& data, const AmeOptions& options, Team& team, Observer& observer,
               const NetworkSink& sink = {});

}  // namespace ergmpi
