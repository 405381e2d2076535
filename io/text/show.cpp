#include "io/text/show.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

#include "io/result/fit_record.hpp"
#include "io/result/provenance.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

/// As on a terminal, or in a job's log.
bool output_and_errors_meet() {
  struct stat output{};
  struct stat errors{};
  return ::fstat(STDOUT_FILENO, &output) == 0 && ::fstat(STDERR_FILENO, &errors) == 0 &&
         output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

Verdict tell_messages(const Group& result, const std::string& prefix, bool with_diagnosis, Observer& observer) {
  const Messages messages = read_messages(result);
  if (prefix.empty()) {
    for (const std::string& note : messages.notes) observer.note(note);
  }
  for (const std::string& warning : messages.warnings) observer.warn(prefix + warning);
  if (result.has_attribute("error")) {
    observer.warn(prefix + result.get<std::string>("error"));
    return Verdict::refused;
  }
  if (holds_failed_fit(result)) {
    const auto diagnosis = result.group("fit").get<std::string>("diagnosis");
    if (with_diagnosis) observer.warn(prefix + "No trustworthy estimate. " + diagnosis);
    return Verdict::no_estimate;
  }
  // Any other command's group has a diagnosis only if it failed.
  if (const auto own = result.group("/").get<std::string>("command");
      own != "fit" && result.has(own) && result.group(own).has_attribute("diagnosis")) {
    observer.warn("No trustworthy estimate. " + result.group(own).get<std::string>("diagnosis"));
    return Verdict::no_estimate;
  }
  Verdict worst = Verdict::sound;
  if (!result.has("batch")) return worst;
  for (const Group& member : result.group("batch").members()) {
    const std::string name = fmt::format("Fit {}: ", member.get<std::string>("name"));
    worst = std::max(worst, tell_messages(member, name, with_diagnosis, observer));
  }
  return worst;
}

std::string result_output(const Group& result, bool as_json) {
  if (!as_json) return result_text(result);
  Json json = Json::object();
  add_result_json(result, json);
  return json.add("seed", result.group("/").get<std::uint64_t>("seed")).text() + "\n";
}

}  // namespace

Verdict show_result(const std::string& address, bool as_json, Observer& observer) {
  const Group result = open_result(address);
  const bool seen_anyway = !as_json && output_and_errors_meet();  // the summary has the diagnosis too
  const Verdict verdict = tell_messages(result, "", !seen_anyway, observer);
  print_output(result_output(result, as_json));
  return verdict;
}

void print_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot write to standard output");
  }
}

void print_json(const Json& json) { print_output(json.text() + "\n"); }

}  // namespace ergmpi
