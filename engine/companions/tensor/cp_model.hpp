#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/companions/overlap/layer_stack.hpp"
#include "engine/support/observer.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

class Team;

struct CpOptions {
  std::size_t lowest_rank = 0;
  std::size_t highest_rank = 8;
  bool stop_early = true;  ///< once two more components have failed to predict better
  std::size_t starts = 8;
  bool scaled = true;
  Seed seed;
};

/// The multilayer CP model (Carroll and Chang 1970; Harshman 1970) beside additive effects. Loadings have unit length,
/// components are in order of falling weight, and the largest entry of each sender and receiver column is positive.
struct CpModel {
  std::vector<double> weights;
  std::vector<double> senders;           ///< (sender, component)
  std::vector<double> receivers;         ///< (receiver, component)
  std::vector<double> layers;            ///< (layer, component)
  std::vector<double> scales;            ///< by which each layer was divided
  std::vector<double> means;             ///< by layer
  std::vector<double> sender_effects;    ///< (sender, layer)
  std::vector<double> receiver_effects;  ///< (receiver, layer)

  double rss = 0;
  double additive_rss = 0;
  std::vector<double> start_rss;
  std::uint64_t starts_at_best = 0;
  std::string diagnosis;  ///< why the components cannot be trusted; empty if they can

  // The cross-validation, if there was a choice.
  std::vector<std::uint64_t> ranks;
  std::vector<double> held_out_share;      ///< of the squared error of the lowest rank, that this one removes
  std::vector<double> held_out_std_error;  ///< over the folds

  [[nodiscard]] std::size_t rank() const { return weights.size(); }
  [[nodiscard]] double share_explained() const { return rank() == 0 ? 0 : 1 - (rss / additive_rss); }
};

/// Takes the lowest rank that predicts held-out cells within one standard error of the best, and whose components stay
/// finite. Throws an InputError for a rank that the array cannot hold.
CpModel fit_cp_model(const LayerStack& stack, const CpOptions& options, Team& team, Observer& observer);
void check_cp_options(const LayerStack& stack, const CpOptions& options);

}  // namespace ergmpi
