#pragma once

#include <functional>
#include <vector>

#include "engine/degeneracy/tie_profile.hpp"

namespace ergmpi {

/// Independent runs come in pairs that start from opposite extremes: run 2k from one, and run 2k + 1 from the other.
inline constexpr std::size_t opposed_runs = 16;

struct JudgedPoint {
  MapPoint point;
  double relative_error = 0;  ///< the greatest Monte Carlo error of a mean or a probability, in standard deviations
};

/// What the runs say together, without each pair in turn, and from each extreme alone.
class Evidence {
 public:
  /// `pool` gives the profile of the runs that it is given the numbers of.
  explicit Evidence(const std::function<TieProfile(const std::vector<std::size_t>& runs)>& pool);

  [[nodiscard]] const TieProfile& profile() const { return all_; }

  /// The errors are the jackknife's, widened by any disagreement between the extremes that chance does not explain.
  /// The point is trusted if they are small enough to be linear, and that disagreement is slight.
  [[nodiscard]] JudgedPoint judge(double tilt, const TieScale& scale) const;

 private:
  TieProfile all_;
  std::vector<TieProfile> but_one_pair_;
  std::vector<TieProfile> by_extreme_;
};

}  // namespace ergmpi
