#include "io/text/show.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <system_error>

#include "io/result/fit_record.hpp"
#include "io/result/provenance.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

Verdict tell_messages(const Group& result, const std::string& prefix, Observer& observer) {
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
    observer.warn(prefix + "No trustworthy estimate. " + result.group("fit").get<std::string>("diagnosis"));
    return Verdict::no_estimate;
  }
  if (result.has("roles") && result.group("roles").has_attribute("diagnosis")) {
    observer.warn("No trustworthy estimate. " + result.group("roles").get<std::string>("diagnosis"));
    return Verdict::no_estimate;
  }
  Verdict worst = Verdict::sound;
  if (!result.has("batch")) return worst;
  for (const Group& member : result.group("batch").members()) {
    worst = std::max(worst, tell_messages(member, fmt::format("Fit {}: ", member.get<std::string>("name")), observer));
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
  const Verdict verdict = tell_messages(result, "", observer);
  print_output(result_output(result, as_json));
  return verdict;
}

void print_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_json(const Json& json) { print_output(json.text() + "\n"); }

}  // namespace ergmpi
