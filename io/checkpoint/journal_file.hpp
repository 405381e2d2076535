#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/checkpoint/checkpoint.hpp"
#include "io/checkpoint/raw_file.hpp"

namespace ergmpi {

/// The entries of a journal: those that a checkpoint counts are read first, and then new ones are added.
///
/// The file is a run of blocks, each a length, a checksum and whole entries. One block is in memory at a time, and
/// there is no file until the first is flushed.
class JournalFile {
 public:
  enum class Kind : std::uint8_t { result, to_recompute, set_aside };
  struct Entry {
    Kind kind = Kind::result;
    std::uint64_t task = 0;
    std::string result;
  };

  JournalFile(std::string out, const Checkpoint& checkpoint);

  /// Reads every block, and throws an InputError if one is damaged.
  void verify();

  /// Nothing after the last that counts.
  std::optional<Entry> next();

  void append(Kind kind, std::uint64_t task, std::string_view result);
  [[nodiscard]] bool block_is_full() const;
  /// Writes out the entries in memory, and returns the length of the file.
  std::uint64_t flush();
  void sync() const;

 private:
  void read_block();
  [[nodiscard]] std::uint64_t block_checksum(std::string_view block, std::uint64_t offset) const;

  std::string out_;
  std::uint64_t job_;  // in every checksum, so that no other job's journal passes
  std::optional<RawFile> file_;

  std::uint64_t counted_bytes_;
  std::uint64_t read_offset_ = 0;
  std::string read_block_;
  std::string_view unread_;

  std::uint64_t length_;
  std::string new_block_;
};

}  // namespace ergmpi
