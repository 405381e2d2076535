#include "io/result/shard_record.hpp"

#include <fmt/format.h>
#include <map>
#include <sstream>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/checkpoint/fingerprint.hpp"
#include "io/result/provenance.hpp"
#include "io/result/study_record.hpp"
#include "io/result/sweep_record.hpp"

namespace ergmpi {
namespace {

Group open_shard(const std::string& path) {
  Group result = open_result(path);
  if (result.has("shard")) return result;
  throw InputError(fmt::format("{} is not a shard. Only results of sweep or study with --shard can be merged.", path));
}

/// What must be the same in all the shards of a job.
Fingerprint common_part(const Group& result) {
  const bool draws_nothing = result.has("shard/sweep") && read_grid_heading(result.group("shard/sweep")).exact;
  std::istringstream lines(read_job(result).fingerprint);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("--shard=") && !(draws_nothing && line.starts_with("--seed="))) kept += line + '\n';
  }
  Fingerprint common(kept);
  common.add("the number of shards", std::to_string(read_shard(result).count));
  common.add("the version of ergmpi", result.get<std::string>("ergmpi_version"));
  return common;
}

/// The paths by their shards' numbers.
std::map<std::size_t, std::string> whole_set(const std::vector<std::string>& paths) {
  const Fingerprint first = common_part(open_shard(paths.front()));
  std::map<std::size_t, std::string> by_index;
  Shard shard;
  for (const std::string& path : paths) {
    const Group result = open_shard(path);
    if (const auto difference = common_part(result).difference_from(first)) {
      throw InputError(fmt::format("{} is a shard of another job than {}: {}.", path, paths.front(), *difference));
    }
    shard = read_shard(result);
    if (const auto [place, is_new] = by_index.emplace(shard.index, path); !is_new) {
      throw InputError(
          fmt::format("{} and {} are both shard {} of {}.", place->second, path, shard.index + 1, shard.count));
    }
  }
  std::vector<std::string> missing;
  for (std::size_t index = 0; index < shard.count; ++index) {
    if (!by_index.contains(index)) missing.push_back(std::to_string(index + 1));
  }
  if (missing.empty()) return by_index;
  throw InputError(fmt::format("Of the {} shards, these are missing: {}. Run them with --shard, as the others were.",
                               shard.count, list_names(missing, 20)));
}

}  // namespace

Group write_shard(const Group& result, const Shard& shard) {
  Group group = result.create_group("shard");
  group.set("number", shard.index + 1);
  group.set("count", shard.count);
  return group;
}

Shard read_shard(const Group& result) {
  const Group group = result.group("shard");
  const Shard shard{group.get<std::size_t>("number") - 1, group.get<std::size_t>("count")};
  if (shard.index >= shard.count || shard.count > Shard::most) group.refuse("its shard has no sound number");
  return shard;
}

const GridResultKind& kind_of_shard(const Group& result) {
  return result.has("shard/sweep") ? sweep_result : study_result;
}

std::uint64_t merge_shards(const std::vector<std::string>& paths, const Group& result, Observer& observer) {
  const std::map<std::size_t, std::string> shards = whole_set(paths);
  const Group last = open_shard(shards.rbegin()->second);  // the one that always has work, and so a whole heading
  const GridResultKind& kind = kind_of_shard(last);
  result.copy("network", last);
  result.copy("model", last);
  result.copy(kind.group, last.group("shard"));
  result.create_group("last_shard").copy("job", last);

  const Group group = result.group(kind.group);
  const RecordLayout layout = kind.layout(group);
  RecordTable table(group, layout);
  std::size_t records = 0;
  for (const auto& [index, path] : shards) {
    const Group shard = open_shard(path);
    records += RecordHeap::replay(shard.group("shard"), layout, table);
    const Messages messages = read_messages(shard);
    for (const std::string& note : messages.notes) observer.note(note);
    for (const std::string& warning : messages.warnings) observer.warn(warning);
    observer.progress("merging", static_cast<double>(index + 1) / static_cast<double>(shards.size()));
  }
  if (records != layout.records) {
    throw InputError(
        fmt::format("The shards hold {} records where {} are due, so one is damaged.", records, layout.records));
  }
  table.flush();
  kind.conclude(group, observer);
  return read_job(last).seed;
}

}  // namespace ergmpi
