#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ergmpi {

/// One field of a CSV file, as it is written.
class Field {
 public:
  /// Missing: NA.
  Field() = default;
  /// Quoted. Where a spreadsheet might see a formula begin, an apostrophe goes first; a plain number needs none.
  explicit Field(std::string_view text);
  /// The shortest digits that read back exactly; NA, Inf or -Inf as in R.
  explicit Field(double number);
  explicit Field(std::int64_t number) : written_(std::to_string(number)) {}
  explicit Field(std::uint64_t number) : written_(std::to_string(number)) {}

  [[nodiscard]] const std::string& written() const { return written_; }

 private:
  std::string written_ = "NA";
};

}  // namespace ergmpi
