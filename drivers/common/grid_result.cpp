#include "drivers/common/grid_result.hpp"

#include <algorithm>

#include "drivers/frame/session.hpp"
#include "engine/degeneracy/evidence.hpp"
#include "engine/enumeration/enumerate.hpp"
#include "io/result/shard_record.hpp"

namespace ergmpi {

GridResult::GridResult(Session& session, const Model& model, const GridResultKind& kind, const GridHeading& heading,
                       const std::optional<Shard>& shard)
    : session_(session),
      kind_(kind),
      writer_(session, model),
      shard_(shard ? std::optional(write_shard(writer_.root(), *shard)) : std::nullopt),
      heading_((shard_ ? *shard_ : writer_.root()).create_group(kind.group)) {
  write_grid_heading(heading_, heading);
}

RecordSink& GridResult::records() {
  if (!records_ && shard_) records_ = std::make_unique<RecordHeap>(*shard_, kind_.layout(heading_));
  if (!records_) records_ = std::make_unique<RecordTable>(heading_, kind_.layout(heading_));
  return *records_;
}

Status GridResult::publish_and_show(const Options& options) {
  records().flush();
  if (!shard_) kind_.conclude(heading_, session_.observer());
  return writer_.publish_and_show(options);
}

Demand grid_demand(const Model& model, bool exact, double numbers) {
  constexpr double most_rungs = 1e5;
  constexpr double held_bytes = 64e6;  // records on their way to the disk
  const double row_bytes = static_cast<double>(model.size() + 2) * sizeof(double);
  Demand demand = simulation_demand(model, {}, false);
  if (exact) {
    demand.each_rank += 3 * row_bytes * std::min(model.from_structure<EnumerationPlan>().visits, 0x1p21);
  } else {
    const double rungs = std::min(static_cast<double>(model.shape().dyad_count()), most_rungs);
    demand.each_worker += rungs * (120 + (4 * opposed_runs * row_bytes));
  }
  demand.disk = numbers * sizeof(double);
  demand.coordinator = std::min(held_bytes, demand.disk);
  return demand;
}

}  // namespace ergmpi
