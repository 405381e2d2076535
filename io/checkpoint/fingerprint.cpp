#include "io/checkpoint/fingerprint.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fstream>
#include <random>
#include <sstream>
#include <vector>

#include "engine/parallel/bytes.hpp"

namespace ergmpi {
namespace {

constexpr std::string_view contents_mark = "contents:";
constexpr std::string_view unread_mark = "unread:";

std::uint64_t file_checksum(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  std::uint64_t sum = 0;
  while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
    sum = checksum({block.data(), static_cast<std::size_t>(file.gcount())}, sum);
  }
  return sum;
}

std::string describe_change(const std::string& name, const std::optional<std::string>& was,
                            const std::optional<std::string>& is) {
  if (!was) return fmt::format("{} was not given", name);
  if (!is) return fmt::format("{} was given", name);
  if (is->find(unread_mark) != std::string::npos) return fmt::format("the file of {} is missing, or a pipe", name);
  if (is->find(contents_mark) != std::string::npos) return fmt::format("the file of {} had other contents", name);
  return fmt::format("{} was '{}' and is now '{}'", name, *was, *is);
}

}  // namespace

Fingerprint::Fingerprint(const std::string& text) {
  std::istringstream lines(text);
  for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);) add(name, value);
}

void Fingerprint::add(const std::string& name, std::string_view value) {
  std::string& field = fields_[name];
  field.append(field.empty() ? "" : " ; ").append(value);
  std::replace(field.begin(), field.end(), '\n', ' ');
}

void Fingerprint::add_file(const std::string& name, const std::string& path) {
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
    add(name, fmt::format("{}{:016x}", contents_mark, file_checksum(path)));
  } else {  // reading a pipe would empty it, and a missing file is left for its reader to report
    add(name, fmt::format("{}{:x}", unread_mark, std::random_device()()));
  }
}

std::optional<std::string> Fingerprint::find(const std::string& name) const {
  const auto found = fields_.find(name);
  return found != fields_.end() ? std::optional(found->second) : std::nullopt;
}

std::string Fingerprint::text() const {
  std::string text;
  for (const auto& [name, value] : fields_) text += fmt::format("{}={}\n", name, value);
  return text;
}

std::optional<std::string> Fingerprint::difference_from(const Fingerprint& earlier) const {
  if (const std::string command = "command"; find(command) != earlier.find(command)) {
    return describe_change("the command", earlier.find(command), find(command));
  }
  std::vector<std::string> changes;
  for (const auto& [name, value] : fields_) {
    if (earlier.find(name) != value) changes.push_back(describe_change(name, earlier.find(name), value));
  }
  for (const auto& [name, value] : earlier.fields_) {
    if (!find(name) && name != "--seed" && name != "--chains") changes.push_back(describe_change(name, value, {}));
  }
  return changes.empty() ? std::nullopt : std::optional(fmt::format("{}", fmt::join(changes, "; ")));
}

}  // namespace ergmpi
