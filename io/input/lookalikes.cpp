#include "io/input/lookalikes.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <utility>

#include "engine/network/level_order.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi::input {
namespace {

/// What word processors and web pages put in place of plain characters.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> typeset_forms{
    {{"\u00a0", " "}, {"\u200b", ""}, {"\u2018", "'"}, {"\u2019", "'"}, {"\u2013", "-"}, {"\t", " "}, {"  ", " "}}};

bool is_plain_integer(std::string_view label) {
  return label.find_first_not_of("0123456789") == std::string_view::npos && (label == "0" || !label.starts_with('0'));
}

/// Equal for labels that look alike.
std::string look_of(std::string_view label) {
  constexpr std::size_t longest_name = 200;
  if (is_plain_integer(label) || label.size() > longest_name) return std::string(label);
  if (const auto number = parse_number(label)) return fmt::format("{}", *number);
  std::string plain(label);
  for (const auto& [typeset, typed] : typeset_forms) {
    for (std::size_t at = 0; (at = plain.find(typeset, at)) != std::string::npos;)
      plain.replace(at, typeset.size(), typed);
  }
  if (plain.ends_with('.')) plain.pop_back();
  return dictionary_key(plain);
}

std::string_view how_it_differs(std::string_view label) {
  return parse_number(label) ? "which is the same number written another way"
                             : "which differs only in letter case, spaces, punctuation, accents, or how accents are "
                               "stored (Unicode NFC or NFD)";
}

}  // namespace

std::string point_to_nearest(std::string_view text, const Labels& labels) {
  const std::string look = look_of(text);
  for (const std::string& label : labels.texts()) {
    if (look_of(label) == look) return fmt::format(" It has '{}', {}.", label, how_it_differs(label));
  }
  return suggest(text, labels.texts());
}

void warn_of_lookalikes(const Labels& labels, const std::string& source, Observer& observer) {
  if (std::all_of(labels.texts().begin(), labels.texts().end(), is_plain_integer)) return;
  Labels looks;
  for (Label label = 0; label < labels.size(); ++label) {
    const Label first = looks.add(look_of(labels[label]));
    if (first == label) continue;
    observer.warn(fmt::format("{} has the actor '{}' and also '{}', {}. They are read as two actors.", source,
                              labels[first], labels[label], how_it_differs(labels[label])));
    return;
  }
}

}  // namespace ergmpi::input
