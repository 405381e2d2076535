#include "engine/prediction/tie_odds.hpp"

#include <limits>

namespace ergmpi {

TieOdds::TieOdds(const Model& model, std::span<const double> coefficients, const Taper& taper,
                 std::vector<double> covariance)
    : weights_(model.weights(coefficients)),
      slopes_(model.size(), 1),
      taper_strength_(taper.strength),
      covariance_(std::move(covariance)) {
  for (const Decay& decay : model.decays()) slopes_[decay.index] = weights_[decay.index - 1];
  if (taper.active()) {
    off_centre_ = model.statistics(model.ties(), coefficients);
    for (std::size_t index = 0; index < model.size(); ++index) off_centre_[index] -= taper.centre[index];
  }
  for (std::size_t known = 0; known < model.size() && !covariance_.empty(); ++known) {
    if (!model.is_offset(known) && std::isfinite(coefficients[known])) continue;
    for (std::size_t other = 0; other < model.size(); ++other) {
      covariance_[(known * model.size()) + other] = covariance_[(other * model.size()) + known] = 0;
    }
  }
}

double TieOdds::log_odds(RowView change, bool tied) const {
  double sum = dot(change, weights_);
  if (taper_strength_.empty()) return sum;
  for (const auto& [index, value] : change) {  // the penalty with the tie, less the penalty without it
    sum -= taper_strength_[index] * value * ((2 * off_centre_[index]) + (tied ? -value : value));
  }
  return sum;
}

void TieOdds::make_gradient(SparseRow& change) const {
  for (SparseEntry& entry : change) entry.value *= slopes_[entry.index];
}

double TieOdds::covariance(RowView one, RowView other) const {
  if (covariance_.empty()) return std::numeric_limits<double>::quiet_NaN();
  double sum = 0;
  for (const auto& [index, value] : one) {
    sum += value * dot(other, std::span(covariance_).subspan(index * weights_.size(), weights_.size()));
  }
  return sum;
}

}  // namespace ergmpi
