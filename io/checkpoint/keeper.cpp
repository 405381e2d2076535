#include "io/checkpoint/keeper.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>

#include "engine/parallel/stop_signal.hpp"

namespace ergmpi {

Keeper::Keeper(std::string out, Checkpoint checkpoint, Duties duties)
    : out_(std::move(out)),
      duties_(std::move(duties)),
      checkpoint_(std::move(checkpoint)),
      journal_(out_, checkpoint_),
      saved_(checkpoint_.time.elapsed > 0) {
  read_ahead();
  watch_ = std::thread([this] { watch(); });
}

Keeper::~Keeper() {
  end_watch();
  if (!saved_) remove_checkpoint(out_);
}

void Keeper::read_ahead() {
  while ((upcoming_ = journal_.next()) && upcoming_->kind == Kind::set_aside) {
    aside_[upcoming_->task] = std::move(upcoming_->result);
  }
}

std::optional<Bytes> Keeper::replay(std::uint64_t task) {
  if (!upcoming_ || upcoming_->task != task) {
    refuse_checkpoint(out_, "holds other tasks than this run's, so another build or type of processor wrote it");
  }
  JournalFile::Entry entry = std::move(*upcoming_);
  aside_.erase(task);
  read_ahead();
  return entry.kind == Kind::result ? std::optional(std::move(entry.result)) : std::nullopt;
}

std::optional<Bytes> Keeper::recall(std::uint64_t task) {
  auto found = aside_.extract(task);
  return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

void Keeper::record(std::uint64_t task, std::optional<std::string_view> result) {
  append(result ? Kind::result : Kind::to_recompute, task, result.value_or(""));
}

void Keeper::set_aside(std::uint64_t task, std::string_view result) { append(Kind::set_aside, task, result); }

void Keeper::append(Kind kind, std::uint64_t task, std::string_view result) {
  const std::scoped_lock lock(mutex_);
  journal_.append(kind, task, result);
  if (kind != Kind::set_aside) ++checkpoint_.tasks;
  if (kind != Kind::to_recompute) advanced_ = true;
  if (journal_.block_is_full()) {
    const Stopwatch watch;
    journal_.flush();
    writing_ += watch.seconds();
  }
}

void Keeper::check_stop() {
  if (const std::scoped_lock lock(mutex_); failure_) std::rethrow_exception(failure_);
  if (!stop_reason().empty()) throw Stopped();
}

std::string_view Keeper::stop_reason() const {
  if (stop_signal() == SIGUSR1) return "on signal USR1";
  if (stop_signal() == SIGTERM) return "on signal TERM";
  if (stop_signal() == SIGINT) return "on signal INT";
  // A run that has gained nothing goes on, or a job that requeues itself would never end.
  const double margin = std::min(0.05 * duties_.wall_time, 120.0);
  return advanced_ && duties_.started.seconds() >= duties_.wall_time - margin ? "before the wall time" : "";
}

void Keeper::note_progress(std::string_view stage, double done) {
  if (replaying()) return;
  const std::scoped_lock lock(mutex_);
  checkpoint_.stage = stage;
  checkpoint_.stage_done = done;
}

void Keeper::save() {
  end_watch();
  if (failure_) std::rethrow_exception(failure_);  // after a failed sync, a second one can succeed and mean nothing
  save_locked();
}

void Keeper::save_locked() {
  const Stopwatch watch;
  checkpoint_.journal_bytes = journal_.flush();
  journal_.sync();
  checkpoint_.time = duties_.time(writing_ + watch.seconds());
  write_checkpoint(out_, checkpoint_);
  saved_ = true;
  writing_ += watch.seconds();
}

void Keeper::discard() {
  end_watch();
  if (saved_) remove_checkpoint(out_);
}

void Keeper::watch() {
  std::unique_lock lock(mutex_);
  const auto sleep = [&](double seconds) {
    return !ended_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return ending_; });
  };
  try {
    for (Stopwatch since_saved; stop_reason().empty();) {
      if (!sleep(std::clamp(duties_.every, 0.005, 0.05))) return;
      if (since_saved.seconds() < duties_.every) continue;
      save_locked();
      since_saved = {};
    }
    save_locked();
    if (duties_.force_stop && sleep(1)) duties_.force_stop(stop_reason());
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
}

void Keeper::end_watch() {
  if (!watch_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    ending_ = true;
  }
  ended_.notify_one();
  watch_.join();
}

}  // namespace ergmpi
