#pragma once

#include <span>
#include <vector>

#include "engine/estimation/design.hpp"
#include "engine/estimation/newton.hpp"

// Sums over a design, at the given weight of each statistic. Both add up over the parts of a design.

namespace ergmpi {

/// The log-likelihood, with its derivatives in the weights.
Expansion expand(const Design& design, std::span<const double> weights);

/// The sizes that an MCMLE expects of the statistics before it has a sample.
struct Scales {
  std::vector<double> units;    ///< a typical non-zero change
  std::vector<double> spreads;  ///< roughly the variance if all the dyads were independent; always positive
  double ties = 0;
};

/// What the statistics can do, leaving out the choices that infinite weights settle.
struct Survey {
  struct Statistic {
    double rises = 0;           ///< how many choices could raise it
    double falls = 0;           ///< or lower it
    double tied_squares = 0;    ///< its squared change statistics, summed over ties
    double untied_squares = 0;  ///< and over the other dyads

    void serialize(auto& archive) { archive(rises, falls, tied_squares, untied_squares); }
  };
  std::vector<Statistic> statistics;
  double dyads = 0;  ///< settled ones included
  double ties = 0;
  double open_choices = 0;
  double impossible = 0;  ///< choices that were observed and that infinite weights rule out

  void add(const Survey& other);
  /// The size of a typical non-zero change statistic.
  [[nodiscard]] double unit(std::size_t statistic) const;
  [[nodiscard]] Scales scales() const;

  void serialize(auto& archive) { archive(statistics, dyads, ties, open_choices, impossible); }
};

Survey survey(const Design& design, std::span<const double> weights);

}  // namespace ergmpi
