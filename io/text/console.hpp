#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

#include "io/text/messages.hpp"

namespace ergmpi {

/// Speaks on standard error. Progress is a bar on a terminal, and elsewhere plain lines at growing intervals.
class Console : public Transcript {
 public:
  /// A quiet console prints only warnings and errors.
  explicit Console(bool quiet = false, std::FILE* stream = stderr);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() override { clear_bar(); }

  void progress(std::string_view stage, double done) override;
  /// A note or a warning that repeats an earlier one is dropped.
  void note(std::string_view text) override;
  void warn(std::string_view text) override;
  /// A note about this run and not its result, such as where the result went. It is not kept.
  void status(std::string_view text);
  void error(std::string_view text);
  /// Call before printing to standard output, which may be the same terminal.
  void clear_bar();

 private:
  using Clock = std::chrono::steady_clock;

  void print_line(std::string_view prefix, std::string_view text);
  void draw_bar(double done, const std::string& time_left);

  std::FILE* stream_;
  bool quiet_;
  bool terminal_;
  bool bar_drawn_ = false;

  Clock::time_point started_ = Clock::now();
  Clock::time_point last_shown_ = started_;
  std::string stage_;
  Clock::time_point stage_started_;
  double done_at_stage_start_ = 0;  ///< not 0 after a resume
};

/// "42 s", "3 min 5 s" or "2 h 10 min".
std::string duration_text(double seconds);

}  // namespace ergmpi
