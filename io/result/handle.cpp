#include "io/result/handle.hpp"

#include <array>
#include <climits>
#include <cstdlib>
#include <fmt/format.h>
#include <hdf5.h>
#include <string>
#include <system_error>
#include <type_traits>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

static_assert(std::is_same_v<Handle::Id, hid_t>, "HDF5 1.10 or later is needed");

/// The innermost entry of HDF5's error stack. A failed system call leaves its errno there, amid much else.
std::string innermost_cause() {
  std::string cause;
  const auto keep_first = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &cause);
  constexpr std::string_view marker = "errno = ";
  const std::size_t found = cause.rfind(marker);
  return found == std::string::npos ? cause : std::generic_category().message(std::atoi(&cause[found + marker.size()]));
}

}  // namespace

Handle::~Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

std::int64_t Handle::checked_read(std::int64_t status, std::string_view object) const {
  if (status < 0) refuse_file(fmt::format("cannot read {}: {}", object, innermost_cause()));
  return status;
}

void Handle::refuse_file(std::string_view fault) const {
  std::array<char, PATH_MAX> path{};
  H5Fget_name(id_, path.data(), path.size());
  throw InputError(fmt::format("{} is damaged ({}).", path.data(), fault));
}

std::int64_t checked(std::int64_t status, std::string_view action, std::string_view object) {
  if (status < 0) throw StorageError(fmt::format("Cannot {} {}: {}", action, object, innermost_cause()));
  return status;
}

}  // namespace ergmpi
