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

/// Removes the first character of `text` and returns its rank: punctuation, then digits, then letters.
unsigned take_rank(std::string_view& text) {
  unsigned code = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (code >= 0xC3 && code <= 0xC5 && !text.empty()) {
    code = static_cast<unsigned char>(base_letters[((code - 0xC3) * 64) + (static_cast<unsigned>(text.front()) % 64)]);
    text.remove_prefix(1);
  }
  if (code >= 'A' && code <= 'Z') code += 'a' - 'A';
  const bool punctuation = code < '0' || (code > '9' && code < 'a') || (code > 'z' && code < 0x80);
  return punctuation ? code : code + 0x80;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || std::isnan(number)) return std::nullopt;
  return number;
}

bool dictionary_less(std::string_view a, std::string_view b) {
  std::string_view rest_of_a = a;
  std::string_view rest_of_b = b;
  while (!rest_of_a.empty() && !rest_of_b.empty()) {
    const unsigned rank_a = take_rank(rest_of_a);
    const unsigned rank_b = take_rank(rest_of_b);
    if (rank_a != rank_b) return rank_a < rank_b;
  }
  if (rest_of_a.empty() != rest_of_b.empty()) return rest_of_a.empty();
  return a.size() != b.size() ? a.size() < b.size() : a > b;  // as in R: plain before accented, lower case before upper
}

std::vector<std::uint32_t> level_order(std::span<const std::string_view> values) {
  std::vector<double> numbers;
  for (const std::string_view value : values) {
    const std::optional<double> number = parse_number(value);
    if (!number) break;
    numbers.push_back(*number);
  }
  const bool numerical = numbers.size() == values.size();
  std::vector<std::uint32_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return numerical && numbers[a] != numbers[b] ? numbers[a] < numbers[b] : dictionary_less(values[a], values[b]);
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
