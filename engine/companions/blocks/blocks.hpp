#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/clustering/cross_tab.hpp"
#include "engine/network/network.hpp"
#include "engine/support/observer.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

class Team;

inline constexpr std::size_t max_blocks = 1000;

struct BlockOptions {
  /// The fewest and the most; by default, as many as the ICL favours.
  std::optional<std::pair<std::size_t, std::size_t>> blocks;
  std::optional<std::size_t> starts;  ///< by default 100, falling to 4 for large networks
  bool degree_corrected = false;
  std::vector<std::string> cross_tabs;  ///< attributes
  Seed seed;
};

/// The chance of each block for each actor, given the blocks of the others. Chances under 0.0001 are left out.
struct Memberships {
  std::vector<Actor> actors;
  std::vector<std::uint32_t> blocks;
  std::vector<double> probabilities;
};

/// The best partition found, with its blocks numbered by their first members.
struct Blockmodel {
  bool degree_corrected = false;
  double icl = 0;
  double loglik = 0;  ///< of the ties and the partition together

  std::vector<std::uint32_t> block_of;
  std::vector<double> certainty;  ///< each actor's chance of its own block
  Memberships memberships;
  std::vector<std::uint64_t> sizes;
  // Three tables of (block, block). Where there are no observed dyads, the last two are NaN.
  std::vector<double> ties;
  std::vector<double> density;
  std::vector<double> affinity;  ///< the model's rate, over that of a single block

  std::vector<std::uint64_t> block_counts;  ///< those that the search visited
  std::vector<double> icl_by_count;
  std::vector<double> start_icls;
  std::uint64_t starts_at_best = 0;
  std::vector<CrossTab> cross_tabs;

  [[nodiscard]] std::size_t blocks() const { return sizes.size(); }
};

/// Fits a stochastic blockmodel by maximising the ICL over partitions. Memory grows with the ties, and with the square
/// of the blocks. Throws an InputError if the options do not suit the network.
Blockmodel find_blocks(const Network& network, const BlockOptions& options, Team& team, Observer& observer);

}  // namespace ergmpi
