#include "engine/degeneracy/sweep.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "engine/degeneracy/open_dyads.hpp"
#include "engine/enumeration/enumerate.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct ExactRow {
  std::vector<double> weights;
  std::vector<double> tilts;
  TieScale scale;

  std::vector<MapPoint> operator()(const AttainableSet& set) const {
    const TieProfile profile = TieProfile::of(set.table, set.table.log_masses(weights), set.on_boundary);
    std::vector<MapPoint> points;
    points.reserve(tilts.size());
    for (const double tilt : tilts) points.push_back(profile.point(tilt, scale));
    return points;
  }
  void serialize(auto& archive) { archive(weights, tilts, scale); }
};

void pass_on(const GridRow& row, const std::vector<MapPoint>& points, const SweepSink& sink) {
  for (std::size_t place = 0; place < points.size(); ++place) sink.point(row.point(place), points[place]);
}

void sweep_exactly(const Shared<Model>& model, const SweepPlan& plan, Team& team, Observer& observer,
                   const SweepSink& sink) {
  const GridRows rows(plan.grid, *model, true);
  const TieScale scale = plan.scale(*model);
  const std::size_t first = plan.shard.begin(rows.size());
  const std::size_t last = plan.shard.end(rows.size());
  const bool one_table = rows.end_of_decays(0) == rows.size();
  Observer silent;
  for (std::size_t begin = first; begin < last; begin = rows.end_of_decays(begin)) {
    const std::vector<double> coefficients = rows[begin].coefficients;
    const Attainable all =
        enumerate(model, model->from_structure<EnumerationPlan>(), coefficients, team, one_table ? observer : silent);
    const Shared<AttainableSet> set = team.share<AttainableSet>(AttainableSet::of(all, *model, coefficients));
    if (set->on_boundary.empty()) {
      observer.warn("The attainable statistics are too many to find their hull, so p_no_mle is not given.");
    }
    if (one_table && sink.attainable) sink.attainable(*set);

    const auto make = [&](std::size_t done) {
      GridRow row = rows[begin + done];
      return ExactRow{model->weights(row.coefficients), std::move(row.tilts), scale};
    };
    const auto take = [&](std::size_t done, const std::vector<MapPoint>& points) {
      pass_on(rows[begin + done], points, sink);
      observer.progress("mapping", static_cast<double>(begin + done + 1 - first) / static_cast<double>(last - first));
    };
    team.farm(set, std::min(last, rows.end_of_decays(begin)) - begin, make, take);
  }
}

}  // namespace

TieScale SweepPlan::scale(const Model& model) const {
  return TieScale::of(model.shape().dyad_count(), std::clamp<std::size_t>(100'000'000 / grid.size(), 10, 500));
}

bool is_quickly_enumerated(const Model& model) {
  constexpr std::size_t most_dyads = 36;
  if (has_tiny_sample_space(model)) return true;
  if (const auto free = FreeDyads::of(model); !free || free->dyads.size() > most_dyads) return false;
  const auto& plan = model.from_structure<EnumerationPlan>();
  // Without symmetry every network may have statistics of its own, and the table is what costs.
  const bool symmetric = plan.cores && plan.cores->settled > 0;
  return plan.brief() && (symmetric || plan.visits <= 0x1p22);
}

void require_enumerable(const Model& model) {
  if (model.from_structure<EnumerationPlan>().feasible()) return;
  throw InputError(fmt::format(
      "The networks of {} actors are too many to enumerate. --method exact takes up to 36 free dyads, such as those of "
      "9 undirected or 6 directed actors, and a few more if the actors are alike. Use --method sampled.",
      model.shape().actors));
}

void sweep(const Shared<Model>& model, const SweepPlan& plan, Team& team, Observer& observer, const SweepSink& sink) {
  if (plan.exact) {
    sweep_exactly(model, plan, team, observer, sink);
    return;
  }
  const GridRows rows(plan.grid, *model, OpenDyads::are_independent(*model, plan.grid.coefficients(0)));
  sample_rows(model, rows, plan.shard.begin(rows.size()), plan.shard.end(rows.size()), plan.effort, plan.scale(*model),
              team, observer, [&](const GridRow& row, const SampledRow& found) { pass_on(row, found.points, sink); });
}

}  // namespace ergmpi
