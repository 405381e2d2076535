#pragma once

#include <string>
#include <vector>

#include "engine/companions/glm/glm_fit.hpp"
#include "engine/sampling/draws.hpp"
#include "io/result/group.hpp"

// The results of the models that explain each dyad by covariates: /regress, /influence and /ame.

namespace ergmpi {

struct Ame;
struct Influence;
struct Regression;

/// Writes /network, or /periods/NAME/network for each of several.
void write_periods(const Group& result, std::span<const NamedNetwork> periods);
/// The groups that hold a /network each: the result itself, or its periods.
std::vector<Group> period_groups(const Group& result);

void write_regression(const Group& result, const Regression& regression);
void write_influence(const Group& result, const Influence& influence);
void write_ame(const Group& result, const Ame& ame, Family family, std::size_t rank);

/// What /regress or /influence says of its fit.
struct GlmRecord {
  GlmFit fit;  ///< without its covariances
  std::vector<double> classical_errors;
  std::vector<double> robust_errors;

  /// `name` is that of the group.
  GlmRecord(const Group& result, const std::string& name);
  /// How many parameters were estimated.
  [[nodiscard]] double freedom() const;
};

/// What /ame says of its coefficients, and after them of its variances.
struct PosteriorRecord {
  Family family;
  std::size_t rank;
  std::string diagnosis;
  std::size_t coefficients;
  std::vector<std::string> names;
  std::vector<DrawSummary> summaries;  ///< none if nothing was sampled
  std::vector<double> lower;           ///< none if there is a diagnosis
  std::vector<double> upper;

  explicit PosteriorRecord(const Group& result);
};

/// What a coefficient of that group changes, as in "log-odds".
std::string read_scale(const Group& result, const std::string& name);

}  // namespace ergmpi
