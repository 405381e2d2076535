#include "engine/parallel/team.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <exception>

#include "engine/parallel/crew.hpp"
#include "engine/parallel/journal.hpp"

namespace ergmpi {
namespace {

/// One call of `Team::farm`: replays what the journal holds, then keeps the crew fed and takes results in order.
class Farm {
 public:
  Farm(const FarmOrder& order, Crew& crew, Journal* journal)
      : order_(order), crew_(crew), journal_(journal), context_(crew.find_context(order.context)), end_(order.count) {}
  ~Farm() {
    for (const Sent& sent : sent_) crew_.abandon(sent.ticket);
  }

  void run() {
    while (taken_ < end_ && journal_ != nullptr && journal_->replaying()) replay_next();
    made_ = taken_;
    for (bool stalled = false; taken_ < end_; stalled = !take_next_batch()) {
      if (journal_ != nullptr) tend_journal();
      crew_.gather(stalled);
      while (made_ < end_ && may_send()) send_next_batch();
    }
    if (make_failure_) std::rethrow_exception(make_failure_);
  }

 private:
  static constexpr double batch_seconds = 4e-3;  // long beside a message's cost, short beside a farm
  static constexpr std::size_t longest_batch = 256;
  static constexpr std::size_t window_batches = 32;  // for each worker
  static constexpr std::size_t window_bytes = std::size_t{1} << 28;
  static constexpr double journal_bytes_per_second = 1e8;  // what is computed faster than it is read is not kept
  static constexpr double patience_seconds = 5;            // before results that wait for their turn are set aside

  struct Sent {
    std::uint64_t ticket = 0;
    std::vector<std::uint64_t> checksums;  ///< of the tasks, if there is a journal
    bool set_aside = false;
  };

  [[nodiscard]] std::uint64_t task_checksum(const Bytes& task) const {
    return checksum(task, Seed{context_}.then(order_.routine).key);
  }

  void replay_next() {
    journal_->check_stop();
    const Bytes task = order_.make(taken_);
    const std::optional<Bytes> kept = journal_->replay(task_checksum(task));
    if (kept) {
      order_.take(taken_++, *kept);
    } else {
      order_.take(taken_++, find_routine(order_.routine).run_task(order_.context, task));
    }
  }

  void tend_journal() {
    try {
      journal_->check_stop();
    } catch (const Stopped&) {
      set_aside_long_results();
      throw;
    }
    if (since_journalled_.seconds() > patience_seconds) set_aside_long_results();
  }

  void set_aside_long_results() {
    for (Sent& sent : sent_) {
      const std::optional<BatchResult>& batch = crew_.peek(sent.ticket);
      if (sent.set_aside || !batch || batch->results.size() != 1 || batch->seconds < batch_seconds) continue;
      journal_->set_aside(sent.checksums.front(), batch->results.front());
      sent.set_aside = true;
    }
    since_journalled_ = {};
  }

  /// A second batch for each thread hides the messages' delay. Near the end it could leave one rank with two long
  /// tasks and another with none, so it is sent only while plenty remain, or if all threads draw on one queue.
  [[nodiscard]] bool may_send() const {
    if (sent_.empty()) return crew_.has_room(2);
    if (crew_.workers() == 1 || sent_.size() >= window_batches * crew_.workers()) return false;
    if (crew_.unclaimed_bytes() >= window_bytes) return false;
    const bool plenty = end_ - made_ >= 2 * crew_.workers();
    return crew_.has_room(plenty || crew_.ranks() == 1 ? 2 : 1);
  }

  void send_next_batch() {
    const std::size_t fair_share = (end_ - made_) / (4 * crew_.workers());
    const std::size_t last = made_ + std::clamp<std::size_t>(fair_share, 1, batch_size_);
    Batch batch{0, order_.routine, context_, {}};
    Sent sent;
    try {
      for (; made_ < last; ++made_) {
        batch.tasks.push_back(order_.make(made_));
        if (journal_ != nullptr) sent.checksums.push_back(task_checksum(batch.tasks.back()));
      }
    } catch (const std::exception&) {
      make_failure_ = std::current_exception();  // it waits for its turn, as on a team of one
      end_ = made_;
    }
    std::optional<Bytes> recalled = sent.checksums.size() == 1 ? journal_->recall(sent.checksums[0]) : std::nullopt;
    sent.set_aside = recalled.has_value();
    sent.ticket = recalled ? crew_.adopt({0, {std::move(*recalled)}, std::nullopt, HUGE_VAL})  // as a long task
                           : crew_.submit(std::move(batch));
    sent_.push_back(std::move(sent));
  }

  /// False if it is not back yet.
  bool take_next_batch() {
    const std::optional<BatchResult> batch = sent_.empty() ? std::nullopt : crew_.claim(sent_.front().ticket);
    if (!batch) return false;
    const Sent sent = std::move(sent_.front());
    sent_.pop_front();
    since_journalled_ = {};
    const double task_seconds =
        (batch->seconds + 1e-9) / static_cast<double>(std::max<std::size_t>(1, batch->results.size()));
    batch_size_ = std::clamp<std::size_t>(static_cast<std::size_t>(batch_seconds / task_seconds), 1,
                                          std::min(2 * batch_size_, longest_batch));
    auto task = sent.checksums.begin();
    for (const Bytes& result : batch->results) {
      const bool keep = static_cast<double>(result.size()) <= journal_bytes_per_second * task_seconds;
      if (journal_ != nullptr) journal_->record(*task++, keep ? std::optional<std::string_view>(result) : std::nullopt);
      order_.take(taken_++, result);
    }
    if (batch->failure) {
      if (journal_ != nullptr) journal_->record(*task, std::nullopt);  // the algorithm may carry on
      batch->failure->raise();
    }
    return true;
  }

  const FarmOrder& order_;
  Crew& crew_;
  Journal* journal_;
  std::uint64_t context_;
  std::size_t end_;
  std::size_t made_ = 0;
  std::size_t taken_ = 0;
  std::size_t batch_size_ = 1;
  std::deque<Sent> sent_;
  Stopwatch since_journalled_;
  std::exception_ptr make_failure_;
};

}  // namespace

std::size_t Team::workers() const { return crew_ != nullptr ? crew_->workers() : 1; }

std::shared_ptr<const void> Team::share_bytes(RoutineId routine, const std::function<Bytes()>& recipe,
                                              const std::function<std::shared_ptr<const void>()>& build) {
  return crew_->share(routine, recipe, build);
}

void Team::farm_bytes(const FarmOrder& order) { Farm(order, *crew_, journal_).run(); }

}  // namespace ergmpi
