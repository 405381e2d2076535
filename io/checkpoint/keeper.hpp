#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "engine/parallel/journal.hpp"
#include "engine/parallel/stopwatch.hpp"
#include "io/checkpoint/journal_file.hpp"

namespace ergmpi {

/// Keeps a job's journal, saves checkpoints on time, and stops the job on a signal or before its wall time.
/// A thread of its own watches the clock, since the coordinator may be deep in a task.
class Keeper : public Journal {
 public:
  struct Duties {
    Stopwatch started;
    double every = 0;      ///< seconds between checkpoints
    double wall_time = 0;  ///< seconds
    /// The job's time so far, given the seconds that this run has spent writing. Called on either thread.
    std::function<TimeSpent(double writing)> time;
    /// If set, ends the process when the coordinator has not stopped a second after the last checkpoint.
    std::function<void(std::string_view reason)> force_stop;
  };

  /// `checkpoint` is the one to resume, or a new one with no tasks.
  Keeper(std::string out, Checkpoint checkpoint, Duties duties);
  /// Leaves the last checkpoint that was saved, if any, and nothing else.
  ~Keeper() override;

  [[nodiscard]] bool replaying() const override { return upcoming_.has_value(); }
  std::optional<Bytes> replay(std::uint64_t task) override;
  void record(std::uint64_t task, std::optional<std::string_view> result) override;
  void set_aside(std::uint64_t task, std::string_view result) override;
  std::optional<Bytes> recall(std::uint64_t task) override;
  void check_stop() override;

  /// For `show`, which says how far an unfinished job is.
  void note_progress(std::string_view stage, double done);
  /// The last checkpoint of a job that has stopped.
  void save();
  /// Once the result is published.
  void discard();

  /// Why the job must stop, as in "on signal USR1"; empty if it need not.
  [[nodiscard]] std::string_view stop_reason() const;
  [[nodiscard]] double writing_seconds() const { return writing_; }

 private:
  using Kind = JournalFile::Kind;

  void read_ahead();
  void append(Kind kind, std::uint64_t task, std::string_view result);
  void watch();
  void end_watch();
  void save_locked();

  std::string out_;
  Duties duties_;
  std::optional<JournalFile::Entry> upcoming_;  // the next to replay
  std::map<std::uint64_t, Bytes> aside_;
  std::atomic<bool> advanced_ = false;  // whether this run has recorded a result
  std::atomic<double> writing_ = 0;

  std::mutex mutex_;  // guards what follows
  Checkpoint checkpoint_;
  JournalFile journal_;
  bool saved_;
  std::exception_ptr failure_;  // of the watch, for the coordinator to throw
  bool ending_ = false;
  std::condition_variable ended_;
  std::thread watch_;
};

}  // namespace ergmpi
