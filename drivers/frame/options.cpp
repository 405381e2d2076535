#include "drivers/frame/options.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <limits>

#include "drivers/frame/words.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  text = trim_blanks(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(last - text.size(), last, value);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

[[noreturn]] void refuse_value(std::string_view name, std::string_view wanted, std::string_view text) {
  throw InputError(fmt::format("--{} takes {}, not '{}'.", name, wanted, text));
}

void check_choice(const Option& option, std::string_view value) {
  const std::vector<std::string> choices = split_words(option.placeholder, '|');
  if (std::find(choices.begin(), choices.end(), value) != choices.end()) return;
  throw InputError(fmt::format("--{} takes one of {}, not '{}'.{}", option.name, list_names(choices, choices.size()),
                               value, suggest(value, choices)));
}

}  // namespace

std::uint64_t parse_whole(std::string_view name, std::string_view text) {
  if (const auto whole = whole_text_as<std::uint64_t>(text)) return *whole;
  const auto real = whole_text_as<double>(text);  // R writes 100000 as 1e+05
  if (!real || *real < 0 || *real > 0x1p53 || *real != std::floor(*real)) {
    refuse_value(name, "a whole number that is not negative and has at most 19 digits", text);
  }
  return static_cast<std::uint64_t>(*real);
}

double parse_number(std::string_view name, std::string_view text) {
  const auto number = whole_text_as<double>(text);
  if (!number || std::isnan(*number)) refuse_value(name, "a number", text);
  return *number;
}

std::vector<double> parse_numbers(std::string_view name, std::string_view text) {
  text = trim_blanks(text);
  if (text.starts_with("c(") && text.ends_with(')')) text = text.substr(2, text.size() - 3);
  std::vector<double> numbers;
  for (const std::string& word : split_words(text, ',')) {
    const auto number = word == "NA" ? std::numeric_limits<double>::quiet_NaN() : whole_text_as<double>(word);
    if (!number) refuse_value(name, "numbers with commas between them", word);
    numbers.push_back(*number);
  }
  return numbers;
}

void check_value(const Option& option, std::string_view value) {
  if (value.empty()) throw InputError(fmt::format("--{} needs a value: {}.", option.name, option.placeholder));
  switch (option.takes) {
    case Takes::choice:
      check_choice(option, value);
      break;
    case Takes::whole:
      parse_whole(option.name, value);
      break;
    case Takes::count:
      if (parse_whole(option.name, value) == 0) refuse_value(option.name, "a whole number of at least 1", value);
      break;
    case Takes::number:
      parse_number(option.name, value);
      break;
    case Takes::positive:
      if (const double number = parse_number(option.name, value); number <= 0 || std::isinf(number)) {
        refuse_value(option.name, "a finite number above 0", value);
      }
      break;
    case Takes::numbers:
      parse_numbers(option.name, value);
      break;
    default:
      break;
  }
}

bool Options::has(std::string_view name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() && found->second.given;
}

const std::string& Options::required(std::string_view name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) throw InputError(fmt::format("This command needs --{}.", name));
  return found->second.values.front();
}

std::optional<std::string> Options::text(std::string_view name) const {
  return entries_.contains(name) ? std::optional(required(name)) : std::nullopt;
}

std::optional<std::uint64_t> Options::whole(std::string_view name) const {
  return entries_.contains(name) ? std::optional(parse_whole(name, required(name))) : std::nullopt;
}

std::optional<double> Options::number(std::string_view name) const {
  return entries_.contains(name) ? std::optional(parse_number(name, required(name))) : std::nullopt;
}

std::vector<double> Options::numbers(std::string_view name) const {
  return entries_.contains(name) ? parse_numbers(name, required(name)) : std::vector<double>();
}

std::vector<std::string> Options::all(std::string_view name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() ? found->second.values : std::vector<std::string>();
}

}  // namespace ergmpi
