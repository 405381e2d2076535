#include "drivers/common/result_writer.hpp"
#include "drivers/frame/session.hpp"
#include "engine/support/error.hpp"
#include "io/result/shard_record.hpp"

namespace ergmpi {
namespace {

Status run_merge(const Options& options, Session& session) {
  if (!options.has("part")) throw InputError("Name the shards, as in 'ergmpi merge shard-*.h5 --out map.h5'.");
  ResultWriter result(session);
  const std::uint64_t seed = merge_shards(options.all("part"), result.root(), session.observer());
  return result.publish_and_show(options, seed);
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "join the shards of a sweep or a study into the result that one job would give",
          .example = "map/shard-*.h5 --out map.h5",
          .options = {},
          .operand = Option{"part", Takes::input, "SHARD.h5", "the results of --shard, in any order"}.repeatable(),
          .run = run_merge};
}

}  // namespace ergmpi
