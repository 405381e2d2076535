#include "engine/parallel/serve.hpp"

#include <algorithm>
#include <map>

#include "engine/parallel/stop_signal.hpp"
#include "engine/parallel/stopwatch.hpp"
#include "engine/parallel/thread_pool.hpp"
#include "engine/parallel/world.hpp"

namespace ergmpi {
namespace {

class Server {
 public:
  Server(World& world, ThreadPool& pool) : world_(world), pool_(pool) {}

  void run() {
    Stopwatch silence;
    while (true) {
      while (const std::optional<Message> message = world_.receive()) {
        if (message->topic == Topic::goodbye) return;
        obey(*message);
        silence = {};
      }
      // With every thread busy no message is urgent, and a thread that finishes cuts the wait short.
      const double least_pause = pool_.saturated() && !world_.sending() ? 5e-3 : 0;
      for (const BatchResult& result : pool_.collect(std::max(least_pause, polling_pause(silence.seconds())))) {
        world_.send(0, Topic::result, to_bytes(result));
        silence = {};
      }
      if (!signal_reported_ && stop_signal() != 0) {
        world_.send(0, Topic::signal, to_bytes(stop_signal()));
        signal_reported_ = true;
      }
    }
  }

 private:
  /// A failure waits for a task that needs the context: the coordinator usually meets the same one, and reports it.
  struct Built {
    std::shared_ptr<const void> context;
    std::optional<Failure> failure;
  };

  void obey(const Message& message) {
    if (message.topic == Topic::threads) pool_.set_threads(from_bytes<std::size_t>(message.bytes));
    if (message.topic == Topic::context) build(from_bytes<RoutineId>(message.bytes));
    if (message.topic == Topic::drop) contexts_.erase(from_bytes<std::uint64_t>(message.bytes));
    if (message.topic == Topic::batch) start(from_bytes<Batch>(message.bytes));
  }

  void build(RoutineId routine) {
    Bytes recipe;
    world_.broadcast(recipe);
    Built& built = contexts_[contexts_built_++];
    try {
      built.context = find_routine(routine).build_context(recipe);
    } catch (const std::exception&) {
      built.failure = Failure::current();
    }
  }

  void start(Batch batch) {
    const Built& built = contexts_.at(batch.context);
    if (built.failure) {
      world_.send(0, Topic::result, to_bytes(BatchResult{batch.ticket, {}, built.failure}));
    } else {
      pool_.submit(std::move(batch), built.context);
    }
  }

  World& world_;
  ThreadPool& pool_;
  std::map<std::uint64_t, Built> contexts_;  // numbered in the order of their broadcasts
  std::uint64_t contexts_built_ = 0;
  bool signal_reported_ = false;
};

}  // namespace

void serve(World& world, ThreadPool& pool) { Server(world, pool).run(); }

}  // namespace ergmpi
