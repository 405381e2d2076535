#include "io/result/file.hpp"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>
#include <hdf5.h>
#include <system_error>
#include <unistd.h>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

Handle file_access() {
  H5dont_atexit();  // HDF5's exit handler crashes on a file whose closing failed, as on a full disk
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
#if H5_VERSION_GE(1, 10, 7) && !(H5_VERS_MINOR == 12 && H5_VERS_RELEASE == 0)
  // A published file never changes, and some network file systems cannot lock.
  H5Pset_file_locking(access.id(), false, true);
#endif
  return access;
}

Handle create_file(const std::string& path) {
  const Handle access = file_access();
  H5Pset_libver_bounds(access.id(), H5F_LIBVER_V18, H5F_LIBVER_V18);
  H5Pset_fclose_degree(access.id(), H5F_CLOSE_STRONG);
  // With no buffers for array data, a failed write is reported by the write and not by a destructor.
  H5Pset_sieve_buf_size(access.id(), 0);
  H5Pset_cache(access.id(), 0, 0, 0, 0);
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  H5Pset_link_creation_order(creation.id(), H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
  ::unlink(path.c_str());  // what a killed job left
  return Handle(checked(H5Fcreate(path.c_str(), H5F_ACC_EXCL, creation.id(), access.id()), "create", path));
}

Group root_of(const Handle& file, const std::string& path) {
  return Group(Handle(checked(H5Gopen2(file.id(), "/", H5P_DEFAULT), "read", path)));
}

/// Returns 0 or an errno.
int flush_to_disk(const std::string& path, int mode) {
  const int descriptor = ::open(path.c_str(), mode | O_CLOEXEC);
  if (descriptor < 0) return errno;
  const int error = ::fsync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  return error;
}

void require_written(int error, const std::string& path) {
  if (error != 0) throw StorageError(fmt::format("Cannot write {}: {}", path, std::generic_category().message(error)));
}

std::string partial_name(const std::string& path) {
  std::error_code ignored;
  if (const auto status = std::filesystem::status(path, ignored); exists(status) && !is_regular_file(status)) {
    throw InputError(fmt::format("The result cannot be written to {}, which is not an ordinary file.", path));
  }
  return partial_path(path);
}

}  // namespace

NewFile::NewFile(std::string path)
    : path_(std::move(path)),
      partial_path_(partial_name(path_)),
      file_(create_file(partial_path_)),
      root_(root_of(file_, path_)) {}

NewFile::~NewFile() {
  if (!published_) ::unlink(partial_path_.c_str());
}

void NewFile::publish() {
  checked(H5Fflush(file_.id(), H5F_SCOPE_LOCAL), "write", path_);
  checked(H5Fclose(file_.release()), "write", path_);
  require_written(flush_to_disk(partial_path_, O_WRONLY), path_);
  require_written(std::rename(partial_path_.c_str(), path_.c_str()) == 0 ? 0 : errno, path_);
  published_ = true;
  // Makes the new name last through a power cut, on the file systems that can.
  flush_to_disk(std::filesystem::absolute(path_).parent_path(), O_RDONLY);
}

Group open_file(const std::string& path) {
  if (::access(path.c_str(), R_OK) != 0) {
    throw InputError(fmt::format("Cannot open {}: {}.", path, std::generic_category().message(errno)));
  }
  try {
    return root_of(Handle(checked(H5Fopen(path.c_str(), H5F_ACC_RDONLY, file_access().id()), "open", "it")), path);
  } catch (const StorageError& error) {
    throw InputError(fmt::format("{} is not a result file, or is damaged ({}).", path, error.what()));
  }
}

}  // namespace ergmpi
