#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/parallel/batch.hpp"

namespace ergmpi {

/// The computing threads of one process, fed and drained by its main thread. They start when first needed.
class ThreadPool {
 public:
  /// Waits for the batches that are running, and drops those that are queued.
  ~ThreadPool();

  void set_threads(std::size_t threads) { most_threads_ = threads; }
  void submit(Batch batch, std::shared_ptr<const void> context);
  /// The batches that have finished, after waiting at most `seconds` for the first.
  std::vector<BatchResult> collect(double seconds);

  /// Batches submitted and not yet collected.
  [[nodiscard]] std::size_t load() const { return load_; }
  [[nodiscard]] bool saturated() const { return load_ >= most_threads_; }

 private:
  struct Queued {
    Batch batch;
    std::shared_ptr<const void> context;
  };

  void add_thread();
  void work();

  std::size_t most_threads_ = 1;
  std::size_t load_ = 0;
  std::vector<std::thread> threads_;

  std::mutex mutex_;  // guards what follows
  std::condition_variable submitted_;
  std::condition_variable finished_;
  std::deque<Queued> queue_;
  std::vector<BatchResult> results_;
  bool closing_ = false;
};

}  // namespace ergmpi
