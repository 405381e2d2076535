#include "engine/model/trackers.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace ergmpi {

std::vector<double> finite_coefficients(std::span<const double> coefficients) {
  std::vector<double> finite(coefficients.begin(), coefficients.end());
  for (double& coefficient : finite) {
    if (std::isinf(coefficient)) coefficient = std::copysign(overwhelming, coefficient);
  }
  return finite;
}

Trackers::Trackers(const Model& model, const Graph& graph, std::span<const double> coefficients,
                   std::span<const Dyad> typical_ties, std::span<const Actor> members, std::vector<std::any> caches)
    : caches_(std::move(caches)), scratch_(model.size()) {
  const std::vector<double> finite = finite_coefficients(coefficients);
  constexpr std::array unit{1.0};
  for (const PlacedTerm& term : model.terms()) {
    if (term.dependence == Dependence::none) continue;
    const bool scalar = term.names.size() == 1;
    auto tracker =
        term.track({graph, scalar ? std::span<const double>(unit) : term.own(finite), members, typical_ties, &caches_});
    if (tracker->has_state()) stateful_.push_back(tracker.get());
    if (scalar) {
      scalars_.push_back({std::move(tracker), term.first, finite[term.first], 0});
    } else {
      vectors_.push_back({std::move(tracker), term.first});
    }
    for (std::uint32_t k = 0; k < term.names.size(); ++k) indices_.push_back(term.first + k);
  }
}

void Trackers::append_change(Dyad dyad, bool tied, SparseRow& row) {
  add_change(dyad, tied, 1, scratch_.data());
  for (const std::uint32_t index : indices_) {
    if (scratch_[index] != 0) row.emplace_back(index, std::exchange(scratch_[index], 0));
  }
}

}  // namespace ergmpi
