#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/sampling/target.hpp"

namespace ergmpi::testing {

/// Every network of a tiny model's sample space, by brute force: the truth that samplers and fits are tested against.
class SampleSpace {
 public:
  using Ties = std::vector<Dyad>;

  SampleSpace(const Model& model, const Target& target);

  /// By sorted ties.
  [[nodiscard]] const std::map<Ties, double>& probabilities() const { return probabilities_; }
  [[nodiscard]] double log_normaliser() const { return log_normaliser_; }
  [[nodiscard]] const std::vector<double>& mean() const { return mean_; }
  [[nodiscard]] const std::vector<double>& sd() const { return sd_; }

  /// The total variation distance from the networks that `next` yields; 1 if any lies outside the space.
  [[nodiscard]] double distance_from(const std::function<std::span<const Dyad>()>& next, int draws) const;

 private:
  std::map<Ties, double> probabilities_;
  double log_normaliser_ = 0;
  std::vector<double> mean_;
  std::vector<double> sd_;
};

}  // namespace ergmpi::testing
