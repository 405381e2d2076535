#include "io/checkpoint/checkpoint.hpp"

#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>

#include "engine/parallel/bytes.hpp"
#include "engine/support/error.hpp"
#include "io/checkpoint/raw_file.hpp"

namespace ergmpi {
namespace {

/// The file's first line, which names the format and vouches for the rest.
std::string checkpoint_header(std::string_view body) {
  return fmt::format("ergmpi checkpoint 1 {:016x}\n", checksum(body));
}

std::string draft_path(const std::string& out) { return checkpoint_path(out) + ".partial"; }

}  // namespace

std::string checkpoint_path(const std::string& out) { return out + std::string(checkpoint_suffix); }
std::string journal_path(const std::string& out) { return out + ".journal"; }

std::optional<Checkpoint> read_checkpoint(const std::string& out) {
  if (std::error_code ignored; !std::filesystem::exists(checkpoint_path(out), ignored)) return std::nullopt;
  const RawFile file(checkpoint_path(out), O_RDONLY);
  const std::string bytes = file.read(0, file.size());
  const std::string_view body = std::string_view(bytes).substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(checkpoint_header(body))) refuse_checkpoint(out, "is damaged: its checksum is wrong");
  return from_bytes<Checkpoint>(body);
}

void write_checkpoint(const std::string& out, const Checkpoint& checkpoint) {
  const Bytes body = to_bytes(checkpoint);
  try {
    const RawFile draft(draft_path(out), O_WRONLY | O_CREAT | O_TRUNC);
    draft.write(0, checkpoint_header(body) + body);
    draft.sync();
  } catch (const std::system_error&) {
    std::remove(draft_path(out).c_str());
    throw;
  }
  std::filesystem::rename(draft_path(out), checkpoint_path(out));
  RawFile(std::filesystem::absolute(out).parent_path(), O_RDONLY).sync();
}

void remove_checkpoint(const std::string& out) {
  std::error_code ignored;
  for (const std::string& path : {checkpoint_path(out), journal_path(out), draft_path(out)}) {
    std::filesystem::remove(path, ignored);
  }
}

void refuse_checkpoint(const std::string& out, std::string_view fault) {
  throw CheckpointError(fmt::format("The checkpoint {} {}. Delete it to start again, or choose another --out.",
                                    checkpoint_path(out), fault));
}

}  // namespace ergmpi
