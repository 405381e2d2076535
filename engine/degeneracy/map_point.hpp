#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace ergmpi {

/// What a sweep finds at one point of its grid.
struct MapPoint {
  struct Figures {
    std::vector<double> mean;  ///< of each statistic
    std::vector<double> sd;
    double p_empty = 0;
    double p_complete = 0;

    void serialize(auto& archive) { archive(mean, sd, p_empty, p_complete); }
  };

  Figures value;
  Figures mc_error;
  double p_no_mle = NAN;          ///< known only from an enumeration
  std::vector<double> tie_count;  ///< its distribution, in the bins of a `TieScale`
  bool bimodal = false;
  bool trusted = true;

  void serialize(auto& archive) { archive(value, mc_error, p_no_mle, tie_count, bimodal, trusted); }
};

/// The numbers of ties that a network can have, from 0 to `dyads`, in bins.
struct TieScale {
  double dyads = 0;
  std::vector<double> bins;  ///< the least number in each

  /// A bin for each number if `most_bins` allows. Otherwise they are narrowest at the two ends, where modes are sharp.
  static TieScale of(std::uint64_t dyads, std::size_t most_bins);

  void serialize(auto& archive) { archive(dyads, bins); }
};

}  // namespace ergmpi
