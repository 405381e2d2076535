#pragma once

#include <memory>
#include <optional>

#include "drivers/common/dry_run.hpp"
#include "drivers/common/result_writer.hpp"
#include "io/result/grid_record.hpp"

namespace ergmpi {

/// The result of a sweep or a study, or of one shard of it.
class GridResult {
 public:
  GridResult(Session& session, const Model& model, const GridResultKind& kind, const GridHeading& heading,
             const std::optional<Shard>& shard);

  /// For the rest of the heading, which must be whole before the first record.
  [[nodiscard]] const Group& heading() const { return heading_; }
  RecordSink& records();
  Status publish_and_show(const Options& options);

 private:
  Session& session_;
  const GridResultKind& kind_;
  ResultWriter writer_;
  std::optional<Group> shard_;
  Group heading_;
  std::unique_ptr<RecordSink> records_;
};

/// For --dry-run, of a job that stores that many numbers.
Demand grid_demand(const Model& model, bool exact, double numbers);

}  // namespace ergmpi
