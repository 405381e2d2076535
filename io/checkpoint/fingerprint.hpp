#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ergmpi {

/// All that decides a job's result: its command, its options and the contents of its inputs.
class Fingerprint {
 public:
  Fingerprint() = default;
  /// From `text()`.
  explicit Fingerprint(const std::string& text);

  /// A name that is added again keeps its values in order.
  void add(const std::string& name, std::string_view value);
  /// Adds a checksum of the file, so that moving or touching it changes nothing. A pipe equals nothing else.
  void add_file(const std::string& name, const std::string& path);
  [[nodiscard]] std::optional<std::string> find(const std::string& name) const;

  /// One "name=value" to a line.
  [[nodiscard]] std::string text() const;
  /// In words, how this job differs from an earlier one, or nothing if it is the same job.
  /// A seed or a number of chains that this one leaves open is no difference.
  [[nodiscard]] std::optional<std::string> difference_from(const Fingerprint& earlier) const;

 private:
  std::map<std::string, std::string> fields_;
};

}  // namespace ergmpi
