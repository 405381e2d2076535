#include "io/export/csv.hpp"

#include <cmath>
#include <fmt/compile.h>

#include "engine/network/level_order.hpp"

namespace ergmpi {

Field::Field(std::string_view text) : written_("\"") {
  const auto among = [](char letter, std::string_view letters) { return letters.find(letter) != std::string::npos; };
  const std::optional<double> number = parse_number(text);
  // A spreadsheet that expects semicolons or tabs misreads the quotes, and starts a cell after any of those too.
  bool starts_cell = !number || !std::isfinite(*number);
  for (const char letter : text) {
    if (starts_cell && among(letter, "=+-@")) written_ += '\'';
    if (letter == '"') written_ += '"';
    written_ += letter;
    starts_cell = among(letter, ";\t\r\n") || (starts_cell && among(letter, " \""));
  }
  written_ += '"';
}

Field::Field(double number) {
  if (std::isfinite(number)) written_ = fmt::format(FMT_COMPILE("{}"), number + 0.0);
  if (std::isinf(number)) written_ = number > 0 ? "Inf" : "-Inf";
}

}  // namespace ergmpi
