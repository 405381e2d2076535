#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/model/row_set.hpp"
#include "engine/valued/count_law.hpp"
#include "engine/valued_terms/valued_term.hpp"

namespace ergmpi {

/// What a model of valued ties has beyond its terms: `model.from_structure<ValuedModel>()`.
///
/// Without its dependent terms, a dyad has the value y with a weight of h(y) exp(Σ tilt f(y)), over the distinct forms
/// f of those terms. Its tilts follow from its row of dyad weights and the coefficients.
struct ValuedModel {
  /// Throws an InputError if the constraints or the observed values do not suit the reference.
  explicit ValuedModel(const Model& model);

  Reference reference;
  std::vector<ValueForm> forms;        ///< the first is the value itself
  std::vector<std::uint32_t> form_of;  ///< each statistic; 0 for a dependent one
  std::vector<double> edges;           ///< the counts on either side of each jump in a form, rising
  double mean_value = 0;               ///< of the observed ties; 0 if there are none

  [[nodiscard]] std::vector<double> tilts(RowView row, std::span<const double> weights) const;
  /// The logarithm of the weight of `value` over that of `anchor`, in which an overwhelming tilt cancels exactly.
  [[nodiscard]] double log_ratio(std::span<const double> tilts, double value, double anchor) const;
  /// The counts from `least` up.
  [[nodiscard]] CountRange range(double least = 0) const {
    return {std::max(least, reference.least()), reference.most(), reference.bounded(), edges};
  }
  /// Of a dyad with these tilts, given that its count is at least `least`. The total is relative to `anchor`.
  [[nodiscard]] CountLaw law(std::span<const double> tilts, double anchor, double least = 0) const;
};

/// Throws an InputError unless the model has a distribution.
void require_reference(const Model& model);

/// Calls `visit(dyad)` for every dyad of the shape, in order.
void for_each_dyad(const Shape& shape, const auto& visit) {
  for (Actor tail = 0; tail < (shape.bipartite() ? shape.first_mode : shape.actors); ++tail) {
    for (Actor head = shape.directed ? 0 : std::max(tail + 1, shape.first_mode); head < shape.actors; ++head) {
      if (head != tail) visit(Dyad{tail, head});
    }
  }
}

}  // namespace ergmpi
