#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace ergmpi {

/// A result could not be written. The message names the object and the cause.
struct StorageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Owns an HDF5 identifier of any kind.
class Handle {
 public:
  using Id = std::int64_t;

  Handle() = default;
  explicit Handle(Id id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle();

  [[nodiscard]] Id id() const { return id_; }
  Id release() { return std::exchange(id_, -1); }

  /// Returns what an HDF5 call in this object's file returned, or refuses the file if it is negative.
  std::int64_t checked_read(std::int64_t status, std::string_view object) const;  // NOLINT(*-use-nodiscard)
  /// Throws an InputError which says that this object's file is damaged.
  [[noreturn]] void refuse_file(std::string_view fault) const;

 private:
  Id id_ = -1;
};

/// Returns what an HDF5 call returned, or throws a StorageError, "Cannot `action` `object`: cause", if it is negative.
std::int64_t checked(std::int64_t status, std::string_view action, std::string_view object);

}  // namespace ergmpi
