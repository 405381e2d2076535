#include "engine/degeneracy/open_dyads.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/row_set.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {

bool OpenDyads::are_independent(const Model& model, std::span<const double> coefficients) {
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (std::isinf(coefficients[index]) && model.term_of(index).dependence != Dependence::none) return false;
  }
  return !model.constraints().dyad_dependent();
}

OpenDyads::OpenDyads(const Model& model, std::span<const double> coefficients) : shape_(model.shape()) {
  const Constraints& constraints = model.constraints();
  std::vector<double> signs(model.size());
  std::ranges::transform(coefficients, signs.begin(), [](double x) { return std::isinf(x) ? std::copysign(1, x) : 0; });
  const bool all_finite = std::ranges::count(signs, 0) == std::ssize(signs);
  if (all_finite && constraints.block_rules.empty() && constraints.fixed.empty() && !constraints.only) return;

  if (!constraints.only) require_memory(static_cast<double>(count()) * sizeof(Dyad), "A list of the free dyads");
  listed_ = constraints.only ? *constraints.only : first(count());
  all_ = false;
  std::ranges::copy_if(model.ties(), std::back_inserter(settled_ties_),
                       [&](Dyad tie) { return !constraints.is_free(tie); });
  SparseRow row;
  std::erase_if(listed_, [&](Dyad dyad) {
    if (!constraints.is_free(dyad)) return true;
    row.clear();
    if (!all_finite) model.append_dyad_weights(dyad, row);
    const double pull = dot(row, signs);
    if (pull > 0) settled_ties_.push_back(dyad);
    return pull != 0;
  });
}

std::vector<Dyad> OpenDyads::first(std::uint64_t wanted) const {
  if (!all_) return {listed_.begin(), listed_.begin() + static_cast<std::ptrdiff_t>(wanted)};
  std::vector<Dyad> dyads;
  dyads.reserve(wanted + 1);
  for (Actor head = shape_.first_mode; dyads.size() < wanted; ++head) {
    for (Actor tail = 0; tail < head && shape_.can_tie(tail, head) && dyads.size() < wanted; ++tail) {
      dyads.push_back({tail, head});
      if (shape_.directed) dyads.push_back({head, tail});
    }
  }
  dyads.resize(wanted);
  return dyads;
}

std::vector<Dyad> OpenDyads::network_with(std::uint64_t wanted) const {
  std::vector<Dyad> ties = first(wanted);
  ties.insert(ties.end(), settled_ties_.begin(), settled_ties_.end());
  return ties;
}

}  // namespace ergmpi
