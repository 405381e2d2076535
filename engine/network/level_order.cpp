#include "engine/network/level_order.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace ergmpi {
namespace {

/// The letter under which a dictionary files each of U+00C0 to U+017F.
constexpr std::string_view base_letters =
    "aaaaaaaceeeeiiiidnooooo*ouuuuytsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
    "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

/// In the order of the Unicode collation algorithm, which R follows. All of it comes before the digits.
constexpr std::string_view punctuation = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || std::isnan(number)) return std::nullopt;
  return number;
}

std::string dictionary_key(std::string_view text) {
  std::string key;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned lead = static_cast<unsigned char>(text[at]);
    const unsigned trail = at + 1 < text.size() ? static_cast<unsigned char>(text[at + 1]) : 0;
    if (lead >= 0xC3 && lead <= 0xC5) {
      key += base_letters[((lead - 0xC3) * 64) + (trail % 64)];
      ++at;
    } else if (lead == 0xCC || (lead == 0xCD && trail < 0xB0)) {
      ++at;  // a combining accent
    } else if (lead >= 'A' && lead <= 'Z') {
      key += static_cast<char>(lead - 'A' + 'a');
    } else {
      const bool plain = (lead >= 'a' && lead <= 'z') || (lead >= '0' && lead <= '9');
      const std::size_t mark = plain ? std::string_view::npos : punctuation.find(text[at]);
      key += mark == std::string_view::npos ? text[at] : static_cast<char>(mark);
    }
  }
  return key;
}

std::vector<std::uint32_t> level_order(std::span<const std::string_view> values) {
  std::vector<double> numbers;
  for (const std::string_view value : values) {
    const std::optional<double> number = parse_number(value);
    if (!number) break;
    numbers.push_back(*number);
  }
  if (numbers.size() < values.size()) numbers.clear();
  std::vector<std::string> keys;
  if (numbers.empty()) std::transform(values.begin(), values.end(), std::back_inserter(keys), dictionary_key);
  std::vector<std::uint32_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    if (const auto rank = keys.empty() ? numbers[a] <=> numbers[b] : keys[a] <=> keys[b]; rank != 0) return rank < 0;
    // As in R: plain before accented, and lower case before upper.
    return values[a].size() != values[b].size() ? values[a].size() < values[b].size() : values[a] > values[b];
  });
  return order;
}

std::vector<std::string> sorted_levels(std::vector<std::string> values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  std::vector<std::string> levels;
  for (const std::uint32_t place : level_order(std::vector<std::string_view>(values.begin(), values.end()))) {
    levels.push_back(std::move(values[place]));
  }
  return levels;
}

}  // namespace ergmpi
