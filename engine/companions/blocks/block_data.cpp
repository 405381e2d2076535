#include "engine/companions/blocks/block_data.hpp"

namespace ergmpi {

BlockData::BlockData(const Recipe& recipe)
    : ties_(recipe.shape, recipe.ties),
      missing_(recipe.shape, recipe.missing),
      degree_corrected_(recipe.degree_corrected) {
  for (std::size_t side = 0; side < sides(); ++side) {
    weights_[side].assign(shape().actors, 1);
    for (Actor actor = 0; actor < shape().actors && degree_corrected_; ++actor) {
      const double degree = ties_.degree(actor, static_cast<Side>(side));
      // Whole weights keep every running sum exact.
      weights_[side][actor] = degree > 0 ? std::round(degree / share_observed(actor, side)) : 0;
      if (degree > 0) constant_loglik_ += degree * std::log(weights_[side][actor]);
    }
  }
  if (degree_corrected_) constant_loglik_ -= ties_.tie_count();
}

std::array<double, 2> BlockData::mode_sizes() const {
  const double first = shape().bipartite() ? shape().first_mode : shape().actors;
  return {first, shape().actors - first};
}

double BlockData::share_observed(Actor actor, std::size_t side) const {
  const double dyads = shape().bipartite() ? mode_sizes()[1 - mode(actor)] : shape().actors - 1;
  return 1 - (missing_.degree(actor, static_cast<Side>(side)) / dyads);
}

double BlockData::penalty(std::array<std::size_t, 2> blocks) const {
  const auto first = static_cast<double>(blocks[0]);
  const double one_mode_rates = shape().directed ? first * first : first * (first + 1) / 2;
  const double rates = shape().bipartite() ? first * static_cast<double>(blocks[1]) : one_mode_rates;
  double total = rates * std::log(static_cast<double>(shape().dyad_count() - missing_.tie_count()));
  for (std::size_t mode = 0; mode < modes(); ++mode) {
    total += (static_cast<double>(blocks[mode]) - 1) * std::log(mode_sizes()[mode]);
  }
  return total / 2;
}

double BlockData::size_scale() const { return x_log_x(mode_sizes()[0]) + x_log_x(mode_sizes()[1]); }

}  // namespace ergmpi
