#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/parallel/batch.hpp"
#include "engine/parallel/stopwatch.hpp"

namespace ergmpi {

class ThreadPool;
class World;

/// The coordinator's view of the workers: which contexts they hold, and which batches.
/// A lone worker is the calling thread itself.
class Crew {
 public:
  using Context = std::shared_ptr<const void>;

  /// `threads` is for each rank; by default, its share of the cores.
  Crew(World& world, ThreadPool& pool, std::optional<std::size_t> threads);

  [[nodiscard]] std::size_t ranks() const { return threads_.size(); }
  [[nodiscard]] std::size_t local_threads() const { return threads_.front(); }
  [[nodiscard]] std::size_t workers() const { return workers_; }

  /// Has the other ranks build a context from the recipe while this one calls `build`.
  Context share(RoutineId routine, const std::function<Bytes()>& recipe, const std::function<Context()>& build);
  /// The number by which batches name a shared context.
  std::uint64_t find_context(const void* context);

  /// Whether some rank holds fewer than `depth` batches for each of its threads.
  [[nodiscard]] bool has_room(double depth) const { return by_depth_.begin()->first < depth; }
  /// Gives the batch to the least loaded rank, and returns its ticket.
  std::uint64_t submit(Batch batch);
  /// A ticket for a result that needs no computing.
  std::uint64_t adopt(BatchResult result);
  /// Gathers finished batches; if there are none and `wait` is set, after a short sleep that one of them may end.
  void gather(bool wait);
  /// The batch's result, once it is gathered.
  std::optional<BatchResult> claim(std::uint64_t ticket);
  /// The same, without claiming it.
  [[nodiscard]] const std::optional<BatchResult>& peek(std::uint64_t ticket) const { return wanted_.at(ticket); }
  /// Nobody will claim this one.
  void abandon(std::uint64_t ticket);
  [[nodiscard]] std::size_t unclaimed_bytes() const { return unclaimed_bytes_; }

  /// Seconds in tasks, over all workers. Any thread may ask for this and the next.
  [[nodiscard]] double computing_seconds() const { return computing_; }
  /// Seconds for which the coordinator had nothing to do but wait for tasks.
  [[nodiscard]] double blocked_seconds() const { return blocked_; }

 private:
  void drop_unused_contexts();
  void change_load(std::size_t rank, int change);
  void accept(std::size_t rank, BatchResult result);

  World& world_;
  ThreadPool& pool_;
  std::vector<std::size_t> threads_;  // of each rank
  std::size_t workers_ = 0;

  std::map<std::uint64_t, std::weak_ptr<const void>> contexts_;
  std::uint64_t contexts_shared_ = 0;

  std::vector<int> load_;                              // batches on each rank
  std::set<std::pair<double, std::size_t>> by_depth_;  // (batches per thread, rank)
  std::uint64_t tickets_issued_ = 0;
  std::map<std::uint64_t, std::optional<BatchResult>> wanted_;
  std::size_t unclaimed_bytes_ = 0;
  Stopwatch silence_;

  std::atomic<double> computing_ = 0;
  std::atomic<double> blocked_ = 0;
};

}  // namespace ergmpi
