#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

/// Files that are written one after another as PATH.partial, and take their names together or not at all.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  /// Starts the next file, and makes its folder if need be.
  void begin(const std::filesystem::path& path);
  void write(std::string_view text);

  /// Throws an InputError if a file with other contents has one of the names, unless told to `overwrite`.
  void publish(bool overwrite);
  [[nodiscard]] const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  void finish();

  std::vector<std::filesystem::path> paths_;
  std::ofstream file_;
};

/// What to call something made from a result: beside it, as "models-closure" for models.h5:closure, plus the ending.
std::filesystem::path derived_path(const std::string& address, std::string_view ending);

}  // namespace ergmpi
