#include "engine/valued/count_likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/valued/count_design.hpp"
#include "engine/valued/valued_model.hpp"

namespace ergmpi {
namespace {

/// What one group of like dyads adds to the log-likelihood, as a function of its tilts.
Expansion expand_in_tilts(const ValuedModel& rules, std::span<const double> tilts,
                          std::span<const CountDesign::Tally> seen) {
  const auto size = std::ssize(rules.forms);
  const double anchor = seen.back().value;
  const CountLaw law = rules.law(tilts, anchor);
  Vector mean = Vector::Zero(size);
  Vector deviation(size);
  const auto deviation_of = [&](double value) -> const Vector& {
    for (Eigen::Index k = 0; k < size; ++k) deviation[k] = rules.forms[k](value) - mean[k];
    return deviation;
  };
  // From the anchor's forms, so that a form which the law holds constant has a variance of exactly 0.
  mean = deviation_of(anchor);
  Vector shift = Vector::Zero(size);
  for (const auto& [value, probability] : law.points) shift += probability * deviation_of(value);
  mean += shift;

  Expansion sum(size);
  const auto add_square = [&](double weight) {
    sum.information += weight * deviation.lazyProduct(deviation.transpose());
  };
  double total = 0;
  for (const auto& [value, dyads] : seen) {
    total += dyads;
    sum.value += dyads * (rules.log_ratio(tilts, value, anchor) - law.log_total);
    sum.gradient += dyads * deviation_of(value);
    add_square(1e-13 * dyads);  // shows Newton's method the way to values that the law all but rules out
  }
  for (const auto& [value, probability] : law.points) {
    deviation_of(value);
    add_square(total * probability);
  }
  return sum;
}

struct ExpandCounts {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  std::vector<double> weights;

  Expansion operator()(const Model& model) const {
    const auto& rules = model.from_structure<ValuedModel>();
    const auto& design = model.from_observed<CountDesign>();
    Expansion sum(std::ssize(weights));
    for (std::uint32_t group = first; group < end && std::isfinite(sum.value); ++group) {
      if (design.seen(group).empty()) continue;
      const RowView row = design.row(group);
      const Expansion part = expand_in_tilts(rules, rules.tilts(row, weights), design.seen(group));
      sum.value += part.value;
      for (const auto& [index, weight] : row) {
        sum.gradient[index] += weight * part.gradient[rules.form_of[index]];
        for (const auto& [other, other_weight] : row) {
          sum.information(other, index) +=
              weight * other_weight * part.information(rules.form_of[other], rules.form_of[index]);
        }
      }
    }
    return sum;
  }
  void serialize(auto& archive) { archive(first, end, weights); }
};

/// Counts among which every form has its least and its greatest value, whatever infinite coefficients rule out.
std::vector<double> telling_counts(const ValuedModel& rules) {
  const Reference& reference = rules.reference;
  std::vector<double> counts = rules.edges;
  counts.insert(counts.end(), {reference.least(), reference.least() + 1, reference.most()});
  counts.push_back(std::floor(std::midpoint(reference.least(), reference.most())));
  return counts;
}

void survey_group(Survey& survey, const ValuedModel& rules, RowView row, std::span<const CountDesign::Tally> seen,
                  std::span<const double> infinite_weights, std::vector<double> counts) {
  const std::vector<double> tilts = rules.tilts(row, infinite_weights);
  const auto merit = [&](double count) {
    double sum = 0;
    for (std::size_t k = 0; k < tilts.size(); ++k) sum += tilts[k] * rules.forms[k](count);
    return sum;
  };
  for (const CountDesign::Tally& tally : seen) counts.push_back(tally.value);
  const double best = merit(std::ranges::max(counts, {}, merit));
  std::erase_if(counts, [&](double count) { return merit(count) < best; });

  for (const auto& [value, dyads] : seen) {
    survey.dyads += dyads;
    survey.ties += value != 0 ? dyads : 0;
    survey.impossible += merit(value) < best ? dyads : 0;
    survey.open_choices += std::ranges::min(counts) < std::ranges::max(counts) ? dyads : 0;
  }
  for (const auto& [index, weight] : row) {
    const auto share = [&](double count) { return weight * rules.forms[rules.form_of[index]](count); };
    const auto [least, most] = std::ranges::minmax(counts, {}, share);
    for (const auto& [value, dyads] : seen) {
      survey.statistics[index].rises += share(most) > share(value) ? dyads : 0;
      survey.statistics[index].falls += share(least) < share(value) ? dyads : 0;
    }
  }
}

}  // namespace

Expansion CountLikelihood::at(std::span<const double> weights) const {
  const std::uint32_t groups = model_->from_observed<CountDesign>().size();
  const auto size = static_cast<std::uint32_t>(weights.size());
  const std::uint32_t block = std::max({2048U, groups / 256, size * size / 16});
  const auto task = [&](std::size_t index) {
    const auto first = static_cast<std::uint32_t>(index * block);
    return ExpandCounts{first, std::min(first + block, groups), {weights.begin(), weights.end()}};
  };
  if (groups <= block) return task(0)(*model_);
  Expansion sum(size);
  team_->farm(model_, (groups + block - 1) / block, task,
              [&](std::size_t /*index*/, const Expansion& part) { sum.add(part); });
  return sum;
}

Survey CountLikelihood::survey(std::span<const double> weights) const {
  const auto& rules = model_->from_structure<ValuedModel>();
  const auto& design = model_->from_observed<CountDesign>();
  std::vector<double> infinite_weights;
  for (const double weight : weights) infinite_weights.push_back(std::trunc(weight / overwhelming));
  const std::vector<double> counts = telling_counts(rules);
  Survey result;
  result.statistics.resize(weights.size());
  for (std::uint32_t group = 0; group < design.size(); ++group) {
    survey_group(result, rules, design.row(group), design.seen(group), infinite_weights, counts);
  }
  return result;
}

}  // namespace ergmpi
