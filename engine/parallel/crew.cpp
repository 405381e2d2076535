#include "engine/parallel/crew.hpp"

#include <stdexcept>

#include "engine/parallel/stop_signal.hpp"
#include "engine/parallel/thread_pool.hpp"
#include "engine/parallel/world.hpp"

namespace ergmpi {
namespace {

std::size_t bytes_held(const BatchResult& batch) {
  std::size_t bytes = 0;
  for (const Bytes& result : batch.results) bytes += result.size();
  return bytes;
}

}  // namespace

Crew::Crew(World& world, ThreadPool& pool, std::optional<std::size_t> threads)
    : world_(world), pool_(pool), load_(world.size()) {
  for (std::size_t rank = 0; rank < world.size(); ++rank) {
    threads_.push_back(threads.value_or(world.cores()[rank]));
    workers_ += threads_.back();
    by_depth_.emplace(0, rank);
    if (rank > 0) world.send(rank, Topic::threads, to_bytes(threads_.back()));
  }
  pool.set_threads(threads_.front());
}

Crew::Context Crew::share(RoutineId routine, const std::function<Bytes()>& recipe,
                          const std::function<Context()>& build) {
  drop_unused_contexts();
  if (ranks() > 1) {
    Bytes bytes = recipe();
    for (std::size_t rank = 1; rank < ranks(); ++rank) world_.send(rank, Topic::context, to_bytes(routine));
    world_.broadcast(bytes);
  }
  std::weak_ptr<const void>& entry = contexts_[contexts_shared_++];  // left empty, and so dropped, if building fails
  Context context = build();
  entry = context;
  return context;
}

std::uint64_t Crew::find_context(const void* context) {
  drop_unused_contexts();
  for (const auto& [number, entry] : contexts_) {
    if (entry.lock().get() == context) return number;
  }
  throw std::logic_error("A team was given a context that it had not shared.");
}

void Crew::drop_unused_contexts() {
  std::erase_if(contexts_, [&](const auto& entry) {
    if (!entry.second.expired()) return false;
    for (std::size_t rank = 1; rank < ranks(); ++rank) world_.send(rank, Topic::drop, to_bytes(entry.first));
    return true;
  });
}

std::uint64_t Crew::submit(Batch batch) {
  const std::uint64_t ticket = batch.ticket = tickets_issued_++;
  const std::size_t rank = by_depth_.begin()->second;
  Context context = contexts_.at(batch.context).lock();
  wanted_.emplace(ticket, std::nullopt);
  change_load(rank, 1);
  if (workers_ == 1) {
    BatchResult result = run_batch(batch, context.get());
    blocked_ += result.seconds;
    accept(0, std::move(result));
  } else if (rank == 0) {
    pool_.submit(std::move(batch), std::move(context));
  } else {
    world_.send(rank, Topic::batch, to_bytes(batch));
    silence_ = {};
  }
  return ticket;
}

std::uint64_t Crew::adopt(BatchResult result) {
  unclaimed_bytes_ += bytes_held(result);
  wanted_.emplace(tickets_issued_, std::move(result));
  return tickets_issued_++;
}

void Crew::gather(bool wait) {
  if (workers_ == 1) return;
  while (const std::optional<Message> message = world_.receive()) {
    if (message->topic == Topic::signal) pass_on_stop_signal(from_bytes<int>(message->bytes));
    if (message->topic == Topic::result) accept(message->from, from_bytes<BatchResult>(message->bytes));
    silence_ = {};
    wait = false;
  }
  constexpr double between_stop_checks = 0.05;
  const double pause = ranks() > 1 ? polling_pause(silence_.seconds()) : between_stop_checks;
  const Stopwatch watch;
  std::vector<BatchResult> results = pool_.collect(wait ? pause : 0);
  blocked_ += watch.seconds();
  if (!results.empty()) silence_ = {};  // the other ranks' tasks are probably about to finish too
  for (BatchResult& result : results) accept(0, std::move(result));
}

std::optional<BatchResult> Crew::claim(std::uint64_t ticket) {
  std::optional<BatchResult> result = std::move(wanted_.at(ticket));
  if (result) {
    unclaimed_bytes_ -= bytes_held(*result);
    wanted_.erase(ticket);
  }
  return result;
}

void Crew::abandon(std::uint64_t ticket) {
  if (!claim(ticket)) wanted_.erase(ticket);
}

void Crew::change_load(std::size_t rank, int change) {
  const auto depth = [&] { return load_[rank] / static_cast<double>(threads_[rank]); };
  by_depth_.erase({depth(), rank});
  load_[rank] += change;
  by_depth_.emplace(depth(), rank);
}

void Crew::accept(std::size_t rank, BatchResult result) {
  change_load(rank, -1);
  computing_ += result.seconds;
  if (const auto entry = wanted_.find(result.ticket); entry != wanted_.end()) {
    unclaimed_bytes_ += bytes_held(result);
    entry->second = std::move(result);
  }
}

}  // namespace ergmpi
