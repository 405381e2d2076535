#pragma once

#include <optional>
#include <string>

namespace ergmpi {

/// What the user has said about the text files. What is left unsaid is read off each file.
struct TextFormat {
  std::optional<bool> header;     ///< whether the file of ties begins with column names
  std::optional<char> separator;  ///< a space stands for any run of spaces and tabs
  std::string encoding = "UTF-8";
};

}  // namespace ergmpi
