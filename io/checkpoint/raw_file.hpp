#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ergmpi {

/// An open file descriptor, for what streams cannot do: lock, truncate and sync.
/// A failure is a std::system_error that names the file and the cause.
class RawFile {
 public:
  /// `flags` are those of open(2).
  RawFile(std::string path, int flags);
  RawFile(const RawFile&) = delete;
  RawFile& operator=(const RawFile&) = delete;
  ~RawFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint64_t size() const;
  /// Fewer bytes only at the end of the file.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const;
  void write(std::uint64_t offset, std::string_view bytes) const;
  void truncate(std::uint64_t size) const;
  /// Returns when all that was written is on the disk.
  void sync() const;

 private:
  void require(bool succeeded, std::string_view action) const;

  std::string path_;
  int descriptor_;
};

}  // namespace ergmpi
