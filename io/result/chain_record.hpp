#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/sampling/simulate.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Writes the dataset `statistics`, shaped (chain, draw, statistic).
void write_draws(const Group& group, const Draws& draws);
Draws read_draws(const Group& group);

/// What a group of chains says of itself, without its draws.
struct ChainSummary {
  std::size_t chains = 0;
  std::size_t length = 0;
  std::uint64_t interval = 0;
  std::vector<DrawSummary> statistics;
};

/// Writes `parent`/chains: the draws, their names and their summaries.
void write_chains(const Group& parent, const std::vector<std::string>& names, const Draws& draws,
                  std::span<const DrawSummary> summaries, std::uint64_t interval);
ChainSummary read_chain_summary(const Group& parent, std::size_t statistics);

/// Writes `parent`/taper if there is one.
void write_taper(const Group& parent, const Taper& taper);
Taper read_taper(const Group& parent, std::size_t statistics);

}  // namespace ergmpi
