#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

inline std::string_view trim_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The trimmed pieces between separators, empty ones included.
inline std::vector<std::string> split_words(std::string_view text, char separator) {
  std::vector<std::string> words;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    words.emplace_back(trim_blanks(text.substr(start, end - start)));
    start = end + 1;
  }
  return words;
}

}  // namespace ergmpi
