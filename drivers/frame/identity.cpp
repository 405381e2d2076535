#include "drivers/frame/identity.hpp"

#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "drivers/frame/common_options.hpp"
#include "engine/support/error.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

/// Numbers go in by value, so that 1e3 is 1000.
void add_to_fingerprint(Fingerprint& fingerprint, const std::string& name, Takes takes, const std::string& value) {
  const std::string option = "--" + name;
  const std::size_t equals = value.find('=');
  std::error_code ignored;
  if (takes == Takes::input || (takes == Takes::input_or_text && std::filesystem::exists(file_of(value), ignored))) {
    const std::string file = file_of(value);
    fingerprint.add_file(option, file);
    if (file != value) fingerprint.add(option, value.substr(file.size()));  // one fit of a batch
  } else if (takes == Takes::named_input) {
    fingerprint.add(option, equals != std::string::npos ? value.substr(0, equals)
                                                        : std::filesystem::path(value).filename().string());
    fingerprint.add_file(option, value.substr(equals + 1));
  } else if (takes == Takes::whole || takes == Takes::count) {
    fingerprint.add(option, std::to_string(parse_whole(name, value)));
  } else if (takes == Takes::number || takes == Takes::positive || takes == Takes::numbers) {
    fingerprint.add(option, fmt::format("{}", fmt::join(parse_numbers(name, value), ",")));
  } else {
    fingerprint.add(option, value);
  }
}

}  // namespace

Fingerprint job_fingerprint(const Command& command, const Options& options) {
  Fingerprint fingerprint;
  fingerprint.add("command", command.name);
  for (const auto& [name, entry] : options.entries()) {
    if (is_circumstance(name)) continue;
    for (const std::string& value : entry.values) add_to_fingerprint(fingerprint, name, entry.takes, value);
  }
  return fingerprint;
}

void refuse_to_replace_an_input(const Options& options) {
  const std::string out = options.text("out").value_or("");
  for (const auto& [name, entry] : options.entries()) {
    const bool is_data =
        (entry.takes == Takes::input && name != "from") || entry.takes == Takes::named_input || name == "job";
    for (const std::string& value : entry.values) {
      const std::string path = entry.takes == Takes::named_input ? value.substr(value.find('=') + 1) : value;
      if (std::error_code absent; is_data && std::filesystem::equivalent(path, out, absent)) {
        throw InputError(fmt::format("{} is an input of this job. Choose another --out.", out));
      }
    }
  }
}

}  // namespace ergmpi
