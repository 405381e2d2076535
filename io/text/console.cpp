#include "io/text/console.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fmt/format.h>
#include <unistd.h>

#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t bar_width = 24;

bool can_redraw(std::FILE* stream) {
  const char* const kind = std::getenv("TERM");
  return ::isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

std::string duration_text(double seconds) {
  const long long whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

Console::Console(bool quiet, std::FILE* stream) : stream_(stream), quiet_(quiet), terminal_(can_redraw(stream)) {}

void Console::progress(std::string_view stage, double done) {
  if (quiet_) return;
  done = done > 0 ? std::min(done, 1.0) : 0;
  const Clock::time_point now = Clock::now();
  const auto seconds_since = [&](Clock::time_point then) { return std::chrono::duration<double>(now - then).count(); };
  if (stage != stage_ || done < done_at_stage_start_) {
    stage_ = stage;
    stage_started_ = now;
    done_at_stage_start_ = done;
  }
  // A log gets a line for every quarter of the time so far, and a job of days one every five minutes.
  const double pause = terminal_ ? 0.1 : std::clamp(seconds_since(started_) / 4, 2.0, 300.0);
  if (seconds_since(last_shown_) < pause) return;
  last_shown_ = now;

  const double gained = done - done_at_stage_start_;
  const double spent = seconds_since(stage_started_);
  const std::string time_left =
      gained > 1e-6 && spent > 0.5 ? fmt::format(", about {} left", duration_text(spent * (1 - done) / gained)) : "";
  if (terminal_) {
    draw_bar(done, time_left);
  } else {
    print_line("",
               fmt::format("[{}] {}: {:.0f}%{}", duration_text(seconds_since(started_)), stage, 100 * done, time_left));
  }
}

void Console::draw_bar(double done, const std::string& time_left) {
  // Wrapping is off while the line is drawn, so that a narrow terminal cuts it and it can still be erased.
  const std::string filled(static_cast<std::size_t>(done * bar_width), '#');
  const std::string line = fmt::format("\r\x1b[?7l[{:.<{}}] {:3.0f}% {}{}\x1b[K\x1b[?7h", filled, bar_width, 100 * done,
                                       printable(stage_), time_left);
  std::fputs(line.c_str(), stream_);
  std::fflush(stream_);
  bar_drawn_ = true;
}

void Console::clear_bar() {
  if (bar_drawn_) std::fputs("\r\x1b[K", stream_);
  bar_drawn_ = false;
}

void Console::note(std::string_view text) {
  if (keep(messages_.notes, text)) status(text);
}

void Console::warn(std::string_view text) {
  if (keep(messages_.warnings, text)) print_line("Warning: ", text);
}

void Console::status(std::string_view text) {
  if (!quiet_) print_line("", text);
}

void Console::error(std::string_view text) { print_line("Error: ", text); }

void Console::print_line(std::string_view prefix, std::string_view text) {
  clear_bar();
  std::fputs(fmt::format("{}{}\n", prefix, printable_lines(text)).c_str(), stream_);
  std::fflush(stream_);
}

}  // namespace ergmpi
