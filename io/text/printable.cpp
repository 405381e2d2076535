#include "io/text/printable.hpp"

#include <fmt/format.h>
#include <sstream>

namespace ergmpi {
namespace {

std::string spell_out_controls(std::string_view text, bool keep_line_feeds) {
  std::string safe;
  safe.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
    if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // U+0080 to U+009F are controls too
      safe += fmt::format("\\x{:02x}", next);
      ++at;
    } else if ((byte < 0x20 || byte == 0x7f) && (byte != '\n' || !keep_line_feeds)) {
      safe += fmt::format("\\x{:02x}", byte);
    } else {
      safe += text[at];
    }
  }
  return safe;
}

}  // namespace

std::string printable(std::string_view text) { return spell_out_controls(text, false); }

std::string printable_line(std::string_view text) {
  std::istringstream words{std::string(text)};
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return printable(line);
}

std::string printable_lines(std::string_view text) { return spell_out_controls(text, true); }

}  // namespace ergmpi
