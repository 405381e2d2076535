#include "io/checkpoint/raw_file.hpp"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace ergmpi {

RawFile::RawFile(std::string path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  require(descriptor_ >= 0, "open");
}

RawFile::~RawFile() { ::close(descriptor_); }

std::uint64_t RawFile::size() const {
  struct stat facts{};
  require(::fstat(descriptor_, &facts) == 0, "read");
  return static_cast<std::uint64_t>(facts.st_size);
}

std::string RawFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got = ::pread(descriptor_, bytes.data() + done, count - done, static_cast<off_t>(offset + done));
    require(got >= 0, "read");
    done += static_cast<std::size_t>(got);
    if (got == 0) bytes.resize(done);
  }
  return bytes;
}

void RawFile::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = ::pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    require(put >= 0, "write");
    done += static_cast<std::size_t>(put);
  }
}

void RawFile::truncate(std::uint64_t size) const {
  require(::ftruncate(descriptor_, static_cast<off_t>(size)) == 0, "write");
}

// EINVAL: this file system has nothing to sync, as some have not for folders.
void RawFile::sync() const { require(::fsync(descriptor_) == 0 || errno == EINVAL, "write"); }

void RawFile::require(bool succeeded, std::string_view action) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), fmt::format("Cannot {} {}", action, path_));
}

}  // namespace ergmpi
