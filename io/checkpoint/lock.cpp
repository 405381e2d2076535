#include "io/checkpoint/lock.hpp"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <fstream>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct flock whole_file_lock() {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  return lock;
}

bool take_lock(const RawFile& file) {
  struct flock lock = whole_file_lock();
  if (::fcntl(file.descriptor(), F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  return file.size() == 0;  // on a file system without locks, a signed file must count as held
}

bool still_has_name(const RawFile& file, const std::string& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.descriptor(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

std::unique_ptr<RawFile> open_lock_file(const std::string& out) {
  try {
    return std::make_unique<RawFile>(ResultLock::path(out), O_RDWR | O_CREAT);
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("Cannot write {}: {}. Choose another --out.", out, error.code().message()));
  }
}

std::string this_process() {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return fmt::format("process {} on {}\n", ::getpid(), host.data());
}

}  // namespace

std::unique_ptr<ResultLock> ResultLock::acquire(const std::string& out) {
  while (true) {
    std::unique_ptr<RawFile> file = open_lock_file(out);
    if (!take_lock(*file)) return nullptr;
    if (!still_has_name(*file, path(out))) continue;  // its last holder removed it after we had opened it
    auto lock = std::make_unique<ResultLock>(path(out), std::move(file));
    lock->post({});
    return lock;
  }
}

bool ResultLock::is_held(const std::string& out) {
  try {
    const RawFile file(path(out), O_RDONLY);
    struct flock lock = whole_file_lock();
    return ::fcntl(file.descriptor(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
  } catch (const std::system_error&) {
    return false;
  }
}

std::string ResultLock::holder(const std::string& out) {
  std::ifstream file(path(out));
  std::string line;
  return std::getline(file, line) ? line : "just started";
}

std::optional<ResultLock::Progress> ResultLock::progress(const std::string& out) {
  std::ifstream file(path(out));
  std::string holder;
  Progress posted;
  const bool found = std::getline(file, holder) && std::getline(file >> posted.done >> std::ws, posted.stage);
  return found ? std::optional(posted) : std::nullopt;
}

void ResultLock::post(const Progress& progress) const {
  const std::string text = fmt::format("{}{} {}\n", this_process(), progress.done, progress.stage);
  file_->write(0, text);
  file_->truncate(text.size());
}

ResultLock::~ResultLock() { ::unlink(path_.c_str()); }

}  // namespace ergmpi
