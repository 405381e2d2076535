#include "io/checkpoint/journal_file.hpp"

#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>

#include "engine/parallel/bytes.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t journal_block_bytes = std::size_t{1} << 23;

struct BlockLabel {
  std::uint64_t length = 0;
  std::uint64_t sum = 0;

  void serialize(auto& archive) { archive(length, sum); }
};

}  // namespace

JournalFile::JournalFile(std::string out, const Checkpoint& checkpoint)
    : out_(std::move(out)),
      job_(checksum(checkpoint.fingerprint)),
      counted_bytes_(checkpoint.journal_bytes),
      length_(checkpoint.journal_bytes) {
  if (counted_bytes_ == 0) return;
  const std::string path = journal_path(out_);
  if (!std::filesystem::exists(path)) refuse_checkpoint(out_, fmt::format("is damaged: {} is missing", path));
  file_.emplace(path, O_RDWR);
  if (file_->size() < counted_bytes_) refuse_checkpoint(out_, fmt::format("is damaged: {} is cut short", path));
  file_->truncate(counted_bytes_);  // the rest was written after the checkpoint
}

void JournalFile::verify() {
  while (read_offset_ < counted_bytes_) read_block();
}

std::uint64_t JournalFile::block_checksum(std::string_view block, std::uint64_t offset) const {
  return checksum(block, job_ + offset);
}

void JournalFile::read_block() {
  const RawFile& file = file_.value();  // NOLINT(*-unchecked-optional-access): it is open if anything counts
  const auto label = from_bytes<BlockLabel>(file.read(read_offset_, sizeof(BlockLabel)));
  const std::uint64_t start = read_offset_ + sizeof(BlockLabel);
  read_block_ = file.read(start, std::min(label.length, counted_bytes_ - start));
  if (read_block_.size() != label.length || block_checksum(read_block_, read_offset_) != label.sum) {
    refuse_checkpoint(out_, fmt::format("is damaged: a checksum in {} is wrong", journal_path(out_)));
  }
  read_offset_ = start + label.length;
  unread_ = read_block_;
}

std::optional<JournalFile::Entry> JournalFile::next() {
  if (unread_.empty() && read_offset_ == counted_bytes_) return std::nullopt;
  if (unread_.empty()) read_block();
  Entry entry;
  ByteReader{unread_}(entry.kind, entry.task, entry.result);
  unread_.remove_prefix(sizeof entry.kind + sizeof entry.task + sizeof(std::size_t) + entry.result.size());
  return entry;
}

void JournalFile::append(Kind kind, std::uint64_t task, std::string_view result) {
  new_block_.reserve(2 * journal_block_bytes);  // untouched pages are free, and growing would copy
  ByteWriter{new_block_}(kind, task, result.size());
  new_block_ += result;
}

bool JournalFile::block_is_full() const { return new_block_.size() >= journal_block_bytes; }

std::uint64_t JournalFile::flush() {
  if (new_block_.empty()) return length_;
  if (!file_) file_.emplace(journal_path(out_), O_RDWR | O_CREAT | O_TRUNC);
  file_->write(length_, to_bytes(BlockLabel{new_block_.size(), block_checksum(new_block_, length_)}));
  file_->write(length_ + sizeof(BlockLabel), new_block_);
  length_ += sizeof(BlockLabel) + new_block_.size();
  new_block_.clear();
  return length_;
}

void JournalFile::sync() const {
  if (file_) file_->sync();
}

}  // namespace ergmpi
