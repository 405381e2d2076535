#include "io/export/output_files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fmt/format.h>
#include <iterator>

#include "engine/support/error.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

std::filesystem::path partial_of(std::filesystem::path path) { return path += ".partial"; }

bool same_contents(const std::filesystem::path& one, const std::filesystem::path& other) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

}  // namespace

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const auto& path : paths_) std::filesystem::remove(partial_of(path), ignored);
}

void OutputFiles::begin(const std::filesystem::path& path) {
  finish();
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
    throw InputError(fmt::format("Cannot write {}: it is not a plain file.", path.string()));
  }
  std::error_code ignored;  // opening the file says what is wrong
  std::filesystem::create_directories(path.parent_path(), ignored);
  file_.open(partial_of(path), std::ios::binary);
  if (!file_) throw InputError(fmt::format("Cannot write {}: {}.", path.string(), std::strerror(errno)));
  paths_.push_back(path);
}

void OutputFiles::write(std::string_view text) {
  if (!(file_ << text))
    throw std::system_error(errno, std::generic_category(), "Cannot write " + paths_.back().string());
}

void OutputFiles::finish() {
  if (!file_.is_open()) return;
  file_.close();
  write("");  // a failure to flush shows only now
}

void OutputFiles::publish(bool overwrite) {
  finish();
  for (const auto& path : paths_) {
    if (overwrite || !std::filesystem::exists(path) || same_contents(path, partial_of(path))) continue;
    throw InputError(fmt::format("{} exists, with other contents. Add --overwrite to replace it, or write elsewhere.",
                                 path.string()));
  }
  for (const auto& path : paths_) std::filesystem::rename(partial_of(path), path);
}

std::filesystem::path derived_path(const std::string& address, std::string_view ending) {
  const std::string file = file_of(address);
  std::string member = address.substr(file.size());
  std::ranges::replace_if(member, [](char letter) { return letter == ':' || letter == '/'; }, '-');
  return std::filesystem::path(file).replace_extension() += member + std::string(ending);
}

}  // namespace ergmpi
