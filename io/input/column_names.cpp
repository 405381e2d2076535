#include "io/input/column_names.hpp"

#include <algorithm>

namespace ergmpi::input {
namespace {

char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// "from" for ".from", "from_id" or "FromNodeId".
std::string_view stem(std::string_view name) {
  if (name.starts_with('.') || name.starts_with('#')) name.remove_prefix(1);
  for (const std::string_view ending : {"id", "name", "_", ".", " ", "node", "_", ".", " "}) {
    if (name.size() > ending.size() && same_name(name.substr(name.size() - ending.size()), ending)) {
      name.remove_suffix(ending.size());
    }
  }
  return name;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return ascii_lower(x) == ascii_lower(y); });
}

bool is_one_of(std::string_view name, std::string_view words) {
  for (std::size_t begin = 0; begin < words.size();) {
    const std::size_t end = std::min(words.find(' ', begin), words.size());
    if (same_name(name, words.substr(begin, end - begin))) return true;
    begin = end + 1;
  }
  return false;
}

bool is_unnamed(std::string_view name) { return name.empty() || name == "Unnamed: 0" || name == "...1"; }

bool names_actors(std::string_view name) {
  return is_one_of(stem(name), "id name label node actor vertex vertex.names");
}

bool names_tail_and_head(std::string_view first, std::string_view second) {
  return is_one_of(stem(first), "from source src sender ego tail origin") &&
         is_one_of(stem(second), "to target dst dest destination receiver recipient alter head");
}

bool names_ends(std::string_view a, std::string_view b) {
  if (names_tail_and_head(a, b) || names_tail_and_head(b, a)) return true;
  if (!a.ends_with('1') || !b.ends_with('2')) return false;
  a.remove_suffix(1);
  b.remove_suffix(1);
  return a == b && (names_actors(a) || is_one_of(a, "v x var"));
}

}  // namespace ergmpi::input
