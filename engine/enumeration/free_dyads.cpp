#include "engine/enumeration/free_dyads.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace ergmpi {
namespace {

/// Stops at one more than `FreeDyads::most`.
std::vector<Dyad> first_free_dyads(const Model& model) {
  const Shape& shape = model.shape();
  std::vector<Dyad> dyads;
  for (Actor tail = 0; tail < shape.actors; ++tail) {
    for (Actor head = shape.directed ? 0 : tail + 1; head < shape.actors; ++head) {
      if (shape.can_tie(tail, head) && model.constraints().is_free({tail, head})) dyads.push_back({tail, head});
      if (dyads.size() > FreeDyads::most) return dyads;
    }
  }
  return dyads;
}

}  // namespace

std::optional<FreeDyads> FreeDyads::of(const Model& model, bool only_unobserved) {
  constexpr std::uint64_t most_dyads_to_scan = 1 << 20;
  const Constraints& constraints = model.constraints();
  if (model.pooled()) return std::nullopt;
  FreeDyads free;
  if (only_unobserved) {
    free.dyads = model.network().missing;
  } else if (constraints.only) {
    free.dyads = *constraints.only;
  } else if (model.shape().dyad_count() <= most_dyads_to_scan) {
    free.dyads = first_free_dyads(model);
  } else {
    return std::nullopt;
  }
  std::erase_if(free.dyads, [&](Dyad dyad) { return !constraints.is_free(dyad); });
  if (free.dyads.size() > most) return std::nullopt;
  std::ranges::set_difference(model.ties(), free.dyads, std::back_inserter(free.fixed_ties));
  return free;
}

std::vector<Dyad> FreeDyads::ties(Pattern pattern) const {
  std::vector<Dyad> all = fixed_ties;
  for (; pattern != 0; pattern &= pattern - 1) all.push_back(dyads[std::countr_zero(pattern)]);
  std::ranges::sort(all);
  return all;
}

PatternSearch::PatternSearch(const Model& model, const FreeDyads& free) : quotas_of_(free.dyads.size()) {
  const Constraints& constraints = model.constraints();
  if (!constraints.dyad_dependent()) return;
  const auto enter = [&](std::size_t dyad, std::size_t quota) {
    quotas_of_[dyad].push_back(quota);
    ++quotas_[quota].untied;
  };
  if (constraints.fixed_tie_count) {
    const std::int64_t ties = std::ssize(model.ties()) - std::ssize(free.fixed_ties);
    quotas_.push_back({-ties, ties});
    for (std::size_t dyad = 0; dyad < free.dyads.size(); ++dyad) enter(dyad, 0);
  }

  const Graph fixed(model.shape(), free.fixed_ties);
  std::map<std::pair<Actor, Side>, std::size_t> quota_of_end;
  const auto bound_end = [&](std::size_t dyad, Actor actor, Side side) {
    const Constraints::DegreeBounds& bounds = constraints.bounds_on(model.shape(), side);
    if (bounds.empty()) return;
    const auto [place, is_new] = quota_of_end.try_emplace({actor, side}, quotas_.size());
    const std::int64_t degree = fixed.degree(actor, side);
    if (is_new) quotas_.push_back({degree - bounds.least[actor], bounds.most[actor] - degree});
    enter(dyad, place->second);
  };
  for (std::size_t dyad = 0; dyad < free.dyads.size(); ++dyad) {
    bound_end(dyad, free.dyads[dyad].tail, Side::out);
    bound_end(dyad, free.dyads[dyad].head, model.shape().directed ? Side::in : Side::out);
  }
}

bool PatternSearch::extend(Pattern prefix, std::size_t from, std::size_t to, const Visitor& visit,
                           std::uint64_t most_steps) {
  if (quotas_.empty()) {
    for (Pattern rank = 0; rank < Pattern{1} << (to - from); ++rank) visit(prefix | ((rank ^ (rank >> 1)) << from));
    return true;
  }
  pattern_ = prefix;
  steps_left_ = most_steps;
  bool feasible = true;
  for (std::size_t dyad = 0; dyad < from; ++dyad) feasible &= spend(dyad, ((prefix >> dyad) & 1) != 0, 1);
  if (feasible) descend(from, to, visit);
  for (std::size_t dyad = 0; dyad < from; ++dyad) spend(dyad, ((prefix >> dyad) & 1) != 0, -1);
  return steps_left_ > 0;
}

bool PatternSearch::spend(std::size_t dyad, bool tied, int amount) {
  bool within = true;
  for (const std::size_t index : quotas_of_[dyad]) {
    std::int64_t& left = tied ? quotas_[index].tied : quotas_[index].untied;
    left -= amount;
    within &= left >= 0;
  }
  return within;
}

void PatternSearch::descend(std::size_t dyad, std::size_t to, const Visitor& visit) {
  if (steps_left_ == 0) return;
  --steps_left_;
  if (dyad == to) {
    visit(pattern_);
    return;
  }
  // The dyad's present value goes first, as in a Gray code.
  const Pattern bit = Pattern{1} << dyad;
  const bool was_tied = (pattern_ & bit) != 0;
  for (const bool tied : {was_tied, !was_tied}) {
    if (spend(dyad, tied, 1)) {
      pattern_ = tied ? pattern_ | bit : pattern_ & ~bit;
      descend(dyad + 1, to, visit);
    }
    spend(dyad, tied, -1);
  }
}

}  // namespace ergmpi
