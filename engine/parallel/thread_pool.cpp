#include "engine/parallel/thread_pool.hpp"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <system_error>
#include <utility>

#include "engine/support/error.hpp"

namespace ergmpi {

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  submitted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::submit(Batch batch, std::shared_ptr<const void> context) {
  if (threads_.size() < std::min(load_ + 1, most_threads_)) add_thread();
  {
    const std::scoped_lock lock(mutex_);
    queue_.push_back({std::move(batch), std::move(context)});
  }
  ++load_;
  submitted_.notify_one();
}

std::vector<BatchResult> ThreadPool::collect(double seconds) {
  std::unique_lock lock(mutex_);
  if (seconds > 0) finished_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return !results_.empty(); });
  load_ -= results_.size();
  return std::exchange(results_, {});
}

void ThreadPool::add_thread() {
  try {
    threads_.emplace_back([this] { work(); });
  } catch (const std::system_error&) {
    throw InputError(fmt::format(
        "The limits on this process, of memory or of processes, allow only {} of its {} threads. Use fewer --threads.",
        threads_.size(), most_threads_));
  }
}

void ThreadPool::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    submitted_.wait(lock, [&] { return closing_ || !queue_.empty(); });
    if (closing_) return;
    Queued next = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();

    BatchResult result = run_batch(next.batch, next.context.get());
    next = {};  // so that a context never outlives the last result computed from it

    lock.lock();
    results_.push_back(std::move(result));
    lock.unlock();
    finished_.notify_one();
  }
}

}  // namespace ergmpi
