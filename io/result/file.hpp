#pragma once

#include <string>

#include "io/result/group.hpp"

namespace ergmpi {

inline std::string partial_path(const std::string& path) { return path + ".partial"; }

/// An HDF5 file in the making. It grows as PATH.partial and takes its name only when whole and on the disk, so a file
/// under that name is always complete. Unless published, it is removed.
class NewFile {
 public:
  explicit NewFile(std::string path);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Group& root() const { return root_; }
  /// Closes the file and renames it over any namesake. Its groups and arrays can no longer be used.
  void publish();

 private:
  std::string path_;
  std::string partial_path_;
  Handle file_;
  Group root_;
  bool published_ = false;
};

/// The root of an HDF5 file, for reading. Throws an InputError if there is no such file or it is not HDF5.
Group open_file(const std::string& path);

}  // namespace ergmpi
