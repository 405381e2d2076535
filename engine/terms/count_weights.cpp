#include "engine/terms/count_weights.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {
namespace {

/// The weight is Σ r^j over j < count, with r = 1 - exp(-α).
double geometric_step(std::size_t statistic, std::uint32_t count, double decay) {
  const double ratio = -std::expm1(-decay);
  if (statistic == 0) return std::pow(ratio, count);
  return count == 0 ? 0 : count * std::pow(ratio, count - 1) * std::exp(-decay);
}

}  // namespace

void CountWeights::describe_sum(double units, Term& term) const {
  for (std::size_t k = 0; k < size(); ++k) {
    term.on_empty_graph.push_back(units * at_zero[k]);
    term.lowest.push_back(never_negative && (!decay || k == 0) ? 0 : -HUGE_VAL);
    term.highest.push_back(at_most_one ? units : HUGE_VAL);
  }
  if (decay) term.decays = {*decay};
}

CountWeights range_weights(std::vector<std::uint32_t> from, std::vector<std::uint32_t> to) {
  CountWeights weights;
  for (const std::uint32_t least : from) weights.at_zero.push_back(least == 0 ? 1 : 0);
  weights.step = [from = std::move(from), to = std::move(to)](std::size_t k, std::uint32_t count, double /*decay*/) {
    return static_cast<double>(count + 1 == from[k]) - static_cast<double>(count + 1 == to[k]);
  };
  weights.at_most_one = true;
  return weights;
}

CountWeights exact_weights(const std::vector<std::uint32_t>& counts) {
  std::vector<std::uint32_t> to = counts;
  for (std::uint32_t& count : to) ++count;
  return range_weights(counts, std::move(to));
}

CountWeights star_weights(std::vector<std::uint32_t> sizes) {
  std::vector<double> zeros(sizes.size());
  return {std::move(zeros), [sizes = std::move(sizes)](std::size_t k, std::uint32_t count, double /*decay*/) {
            return choose(count, sizes[k] - 1);
          }};
}

CountWeights geometric_weights(const TermCall& call) {
  constexpr double usual_decay = 0.5;
  const bool fixed = call.flag("fixed");
  if (fixed && !call.has("decay")) throw InputError("fixed=TRUE needs a decay, as in (0.5, fixed=TRUE).");
  const double decay = call.has("decay") ? call.number("decay") : usual_decay;
  if (decay < 0 || std::isinf(decay)) throw InputError("The decay must be finite and not negative.");
  if (!fixed) return {.at_zero = {0, 0}, .step = geometric_step, .decay = Decay{1, decay}};
  return {.at_zero = {0},
          .step = [decay](std::size_t /*k*/, std::uint32_t count,
                          double /*decay*/) { return geometric_step(0, count, decay); },
          .at_most_one = decay == 0};
}

double choose(std::uint32_t from, std::uint32_t size) {
  if (size > from) return 0;
  double ways = 1;
  for (std::uint32_t k = 0; k < std::min(size, from - size); ++k) ways = ways * (from - k) / (k + 1);
  return ways;
}

WeightTable::WeightTable(std::shared_ptr<const CountWeights> weights, std::span<const double> coefficients)
    : weights_(std::move(weights)),
      coefficients_(coefficients.begin(), coefficients.end()),
      next_weights_(weights_->at_zero) {
  if (weights_->decay) decay_ = std::exchange(coefficients_[1], 0);
}

double WeightTable::store(std::size_t statistic, double value) {
  // A few zeros cost less than a loop of unpredictable length.
  if (value != 0 || weights_->size() <= 6) entries_.push_back({static_cast<std::uint32_t>(statistic), value});
  return coefficients_[statistic] * value;
}

void WeightTable::extend_to(std::uint32_t count) {
  const auto stored = [this] { return static_cast<std::uint32_t>(entries_.size()); };
  for (; size_ <= count; ++size_) {
    Row added{0, 0, stored(), 0, 0};
    for (std::size_t k = 0; k < weights_->size(); ++k) added.step_score += store(k, weights_->step(k, size_, decay_));
    added.weights = stored();
    for (std::size_t k = 0; k < weights_->size(); ++k) added.weight_score += store(k, next_weights_[k]);
    added.end = stored();
    add(added.steps, added.weights, 1, next_weights_.data());
    rows_.push_back(added);
  }
}

}  // namespace ergmpi
