#include "engine/valued/count_design.hpp"

#include <algorithm>
#include <utility>

#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

/// Calls `add(dyad, times)` so that the times of like dyads add up to their number among the free and observed ones.
void count_free_dyads(const Model& model, const auto& add) {
  const Constraints& constraints = model.constraints();
  if (constraints.only) {
    for (const Dyad dyad : *constraints.only) {
      if (constraints.is_free(dyad)) add(dyad, 1);
    }
  } else {
    const DyadClasses& classes = model.classes();
    for (std::uint32_t from = 0; from < classes.count(); ++from) {
      for (std::uint32_t to = 0; to < classes.count(); ++to) {
        const double dyads = classes.dyads_in(from, to);
        if (dyads > 0 && constraints.blocks_allow(classes.example(from, to))) add(classes.example(from, to), dyads);
      }
    }
    for (const Dyad dyad : constraints.fixed) {
      if (constraints.blocks_allow(dyad)) add(dyad, -1);
    }
  }
  for (const Dyad dyad : model.network().missing) {
    if (constraints.is_free(dyad)) add(dyad, -1);
  }
}

}  // namespace

CountDesign::CountDesign(const Model& model) {
  std::vector<double> zeros;
  SparseRow row;
  const auto group_of = [&](Dyad dyad) {
    row.clear();
    model.append_dyad_weights(dyad, row);
    const std::uint32_t group = rows_.intern(row);
    if (group < zeros.size()) return group;
    zeros.push_back(0);
    if (zeros.size() % 1'000'000 == 0) {
      require_memory((100.0 * rows_.size()) + (48 * static_cast<double>(rows_.entry_count())),
                     "A model of counts with so many distinct dyads");
    }
    return group;
  };
  count_free_dyads(model, [&](Dyad dyad, double times) {
    const std::uint32_t group = group_of(dyad);
    zeros[group] += times;
  });

  std::vector<std::pair<std::uint32_t, double>> ties;
  for (std::size_t k = 0; k < model.ties().size(); ++k) {
    if (!model.constraints().is_free(model.ties()[k])) continue;
    ties.emplace_back(group_of(model.ties()[k]), model.network().response.values[k]);
    zeros[ties.back().first] -= 1;
  }
  std::ranges::sort(ties);
  auto tie = ties.begin();
  for (std::uint32_t group = 0; group < size(); ++group) {
    begin_.push_back(tallies_.size());
    if (zeros[group] > 0) tallies_.push_back({0, zeros[group]});
    while (tie != ties.end() && tie->first == group) {
      const auto next = std::upper_bound(tie, ties.end(), *tie);
      tallies_.push_back({tie->second, static_cast<double>(next - tie)});
      tie = next;
    }
  }
  begin_.push_back(tallies_.size());
}

}  // namespace ergmpi
