#pragma once

#include <string>
#include <vector>

#include "io/result/grid_record.hpp"

// A shard's file has /shard in place of /sweep or /study: the heading under that name, and a heap of records.

namespace ergmpi {

/// Creates /shard.
Group write_shard(const Group& result, const Shard& shard);
Shard read_shard(const Group& result);
const GridResultKind& kind_of_shard(const Group& result);

/// Writes the result that one job would have, but for /job, and passes on the shards' messages. Returns their seed.
/// Throws an InputError unless the files are all the shards of one job, each once.
std::uint64_t merge_shards(const std::vector<std::string>& paths, const Group& result, Observer& observer);

}  // namespace ergmpi
