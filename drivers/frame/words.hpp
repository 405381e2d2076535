#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "io/input/table.hpp"

namespace ergmpi {

inline std::string_view trim_blanks(std::string_view text) { return input::trimmed(text); }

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
