// R's functions of factors and texts.

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <utility>

#include "engine/formula/functions.hpp"
#include "engine/formula/tokens.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

std::vector<std::string> printed(const Value& value) {
  std::vector<std::string> texts(value.size());
  for (std::size_t k = 0; k < value.size(); ++k) texts[k] = value.text(k).value_or("NA");
  return texts;
}

/// `numbers` are places among the labels, from 1.
Value factor_of(const std::vector<double>& numbers, std::vector<std::string> labels) {
  Value factor = Value::of_texts({});
  for (const double number : numbers) {
    factor.texts.push_back(std::isnan(number) ? Value::Text{} : labels[static_cast<std::size_t>(number) - 1]);
  }
  factor.levels = std::move(labels);
  return factor;
}

std::vector<std::string> labels_or(const Value& given, std::vector<std::string> fallback) {
  if (given.size() == 0) return fallback;
  if (given.size() != fallback.size()) throw InputError(fmt::format("{} labels are needed.", fallback.size()));
  return printed(given);
}

Value make_factor(const Inputs& in) {
  const std::vector<std::string> levels = in[1].size() > 0 ? printed(in[1]) : levels_of(in[0]);
  return factor_of(level_numbers(in[0], levels), labels_or(in[2], levels));
}

Value move_level_first(const Inputs& in) {
  std::vector<std::string> levels = levels_of(in[0]);
  const std::string first = in[1].size() == 1 ? printed(in[1])[0] : "";
  const auto found = std::find(levels.begin(), levels.end(), first);
  if (found == levels.end()) throw InputError(fmt::format("relevel() finds no level '{}'.", first));
  std::rotate(levels.begin(), found, found + 1);
  return factor_of(level_numbers(in[0], levels), levels);
}

/// The given breaks in order; or, for a count, that many equal intervals over a slightly widened range.
std::vector<double> breaks_of(const std::vector<double>& x, const Value& given) {
  std::vector<double> breaks = without_missing(given.as_numbers());
  if (const std::vector<double> known = without_missing(x); breaks.size() == 1 && breaks[0] >= 2 && !known.empty()) {
    const auto [least, most] = std::minmax_element(known.begin(), known.end());
    const double range = *most - *least;
    const std::size_t intervals = checked_length(breaks[0]);
    if (intervals > x.size() || !std::isfinite(range)) throw InputError("cut() cannot make so many equal intervals.");
    breaks = {*least - (range / 1000), *most + (range / 1000)};
    for (std::size_t k = 1; k < intervals; ++k) {
      breaks.push_back(*least + (static_cast<double>(k) * (range / static_cast<double>(intervals))));
    }
  }
  std::sort(breaks.begin(), breaks.end());
  if (breaks.size() < 2 || std::adjacent_find(breaks.begin(), breaks.end()) != breaks.end()) {
    throw InputError("cut() needs two or more breaks that all differ, or a number of intervals.");
  }
  return breaks;
}

/// With the fewest digits, from three, that tell the breaks apart.
std::vector<std::string> interval_labels(const std::vector<double>& breaks, bool right, bool closed) {
  std::vector<std::string> shown(2);
  for (int digits = 3; digits <= 17 && std::adjacent_find(shown.begin(), shown.end()) != shown.end(); ++digits) {
    shown.clear();
    for (const double x : breaks) shown.push_back(std::isinf(x) ? format_number(x) : fmt::format("{:.{}g}", x, digits));
  }
  if (std::isinf(breaks.front()) && std::isinf(breaks.back())) shown.back() = " Inf";  // R pads it to the width of -Inf
  std::vector<std::string> labels;
  for (std::size_t k = 1; k < shown.size(); ++k) {
    labels.push_back(fmt::format("{}{},{}{}", right ? '(' : '[', shown[k - 1], shown[k], right ? ']' : ')'));
  }
  if (closed) (right ? labels.front().front() : labels.back().back()) = right ? '[' : ']';
  return labels;
}

Value cut_at_breaks(const Inputs& in) {
  std::vector<double> numbers = in[0].as_numbers();
  const std::vector<double> breaks = breaks_of(numbers, in[1]);
  const bool closed = number_or(in[3], 0) != 0;
  const bool right = number_or(in[4], 1) != 0;
  for (double& x : numbers) {
    auto above =
        right ? std::lower_bound(breaks.begin(), breaks.end(), x) : std::upper_bound(breaks.begin(), breaks.end(), x);
    if (closed && x == (right ? breaks.front() : breaks.back())) above += right ? 1 : -1;
    x = above == breaks.begin() || above == breaks.end() ? Value::na : static_cast<double>(above - breaks.begin());
  }
  if (in[2].type == Value::Type::logical) return Value::of(std::move(numbers));  // labels=FALSE
  return factor_of(numbers, labels_or(in[2], interval_labels(breaks, right, closed)));
}

/// Counts characters, not bytes.
Value substrings(const Inputs& in) {
  const double first = in[1].as_number();
  const double last = in[2].as_number();
  Value parts = Value::of_texts({});
  for (std::size_t k = 0; k < in[0].size(); ++k) {
    Value::Text text = in[0].text(k);
    double place = 0;
    for (const char byte : text ? std::exchange(*text, "") : "") {
      if (!continues_character(byte)) ++place;
      if (text && place >= first && place <= last) *text += byte;
    }
    parts.texts.push_back(std::move(text));
  }
  return parts;
}

Value paste_with_separator(const Inputs& in) {
  return paste({in.begin() + 1, in.end()}, in[0].size() == 0 ? " " : printed(in[0])[0]);
}

}  // namespace

std::vector<Function> category_functions() {
  return {
      {"as.factor", {"x"}, [](const Inputs& in) { return make_factor({in[0], {}, {}}); }},
      {"factor", {"x", "levels", "labels"}, make_factor},
      {"relevel", {"x", "ref"}, move_level_first},
      {"cut", {"x", "breaks", "labels", "include.lowest", "right"}, cut_at_breaks},
      {"substr", {"x", "start", "stop"}, substrings},
      {"paste", {"...", "sep"}, paste_with_separator},
      {"paste0", {"..."}, [](const Inputs& in) { return paste(in, ""); }},
  };
}

}  // namespace ergmpi
