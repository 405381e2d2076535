#include "io/checkpoint/claim.hpp"

#include <filesystem>
#include <fmt/format.h>
#include <set>

#include "engine/parallel/routines.hpp"
#include "engine/support/error.hpp"
#include "io/checkpoint/journal_file.hpp"
#include "io/result/file.hpp"
#include "io/version.hpp"

namespace ergmpi {
namespace {

namespace fs = std::filesystem;

/// An empty file, such as mktemp makes, holds nothing to lose.
bool is_occupied(const std::string& path) {
  std::error_code absent;
  const std::uintmax_t size = fs::file_size(path, absent);
  return absent ? fs::exists(path, absent) : size > 0;
}

Fingerprint fingerprint_of_result(const std::string& out) {
  try {
    return Fingerprint(open_file(out).get<std::string>("fingerprint"));
  } catch (const std::runtime_error&) {
    throw InputError(
        fmt::format("{} exists and is not a job's result. Choose another --out, or add --overwrite.", out));
  }
}

/// Whether `out` is this job's result. If it is anything else, an InputError.
bool holds_own_result(const std::string& out, const Fingerprint& job) {
  if (!is_occupied(out)) return false;
  if (const auto difference = job.difference_from(fingerprint_of_result(out))) {
    throw InputError(
        fmt::format("{} holds another job's result: {}. Choose another --out, or add --overwrite.", out, *difference));
  }
  return true;
}

/// A job that was killed between publishing its result and tidying up has left one.
void remove_spent_checkpoint(const std::string& out) {
  try {
    const std::optional<Checkpoint> checkpoint = read_checkpoint(out);
    if (checkpoint && checkpoint->fingerprint != fingerprint_of_result(out).text()) return;
    if (const auto lock = ResultLock::acquire(out)) remove_checkpoint(out);
  } catch (const std::runtime_error&) {
    return;  // the result can be printed all the same, from a read-only folder too
  }
}

std::optional<Checkpoint> own_checkpoint(const std::string& out, const Fingerprint& job) {
  std::optional<Checkpoint> checkpoint = read_checkpoint(out);
  if (!checkpoint) return checkpoint;
  if (const auto difference = job.difference_from(Fingerprint(checkpoint->fingerprint))) {
    refuse_checkpoint(out, "is another job's: " + *difference);
  }
  if (checkpoint->build != this_build()) {
    refuse_checkpoint(out, fmt::format("was written by ergmpi {}, and this is {}", checkpoint->build, this_build()));
  }
  JournalFile(out, *checkpoint).verify();
  return checkpoint;
}

Claim take_over(const std::string& out, std::unique_ptr<ResultLock> lock, const Fingerprint& job, bool overwrite) {
  Claim claim{out, std::move(lock), std::nullopt};
  try {
    claim.checkpoint = own_checkpoint(out, job);
  } catch (const InputError&) {
    if (!overwrite) throw;
  }
  if (!claim.checkpoint) remove_checkpoint(out);
  return claim;
}

/// Renaming would replace a link or a device rather than write to it.
std::string plain_file_path(const std::string& out) {
  std::error_code ignored;
  if (fs::exists(out, ignored) && !fs::is_regular_file(out, ignored)) {
    throw InputError(fmt::format("--out names a result file, and {} is a folder or a device.", out));
  }
  return fs::is_symlink(out, ignored) ? (fs::path(out).parent_path() / fs::read_symlink(out)).string() : out;
}

/// Those of STEM.h5, STEM-2.h5, ... that have a checkpoint.
std::set<std::string> unfinished_defaults(const std::string& stem) {
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(".", ignored)) {
    const std::string out = entry.path().stem();
    if (entry.path().extension() != checkpoint_suffix || !out.starts_with(stem) || !out.ends_with(".h5")) continue;
    if (out.find_first_not_of("-0123456789", stem.size()) == out.size() - 3) names.insert(out);
  }
  return names;
}

}  // namespace

Claim claim_named(const std::string& out, const Fingerprint& job, bool overwrite) {
  const std::string path = plain_file_path(out);
  if (!overwrite && holds_own_result(path, job)) {
    remove_spent_checkpoint(path);
    return {path, nullptr, std::nullopt, true};
  }
  std::unique_ptr<ResultLock> lock = ResultLock::acquire(path);
  if (!lock) {
    throw InputError(
        fmt::format("Another job ({}) is writing {}. Wait for it, or choose another --out. If it has ended, delete {}.",
                    ResultLock::holder(path), path, ResultLock::path(path)));
  }
  if (!overwrite && holds_own_result(path, job)) return {path, nullptr, std::nullopt, true};  // published just now
  return take_over(path, std::move(lock), job, overwrite);
}

Claim claim_default(const std::string& stem, const Fingerprint& job, bool overwrite) {
  for (const std::string& out : unfinished_defaults(stem)) {
    if (overwrite || is_occupied(out)) continue;
    const std::optional<Checkpoint> checkpoint = read_checkpoint(out);
    if (!checkpoint || job.difference_from(Fingerprint(checkpoint->fingerprint))) continue;
    if (auto lock = ResultLock::acquire(out); lock && !is_occupied(out)) {
      return take_over(out, std::move(lock), job, false);
    }
  }
  for (std::size_t number = 1;; ++number) {
    const std::string out = number == 1 ? stem + ".h5" : fmt::format("{}-{}.h5", stem, number);
    const auto is_free = [&] { return overwrite || (!is_occupied(out) && !is_occupied(checkpoint_path(out))); };
    if (!is_free()) continue;
    if (auto lock = ResultLock::acquire(out); lock && is_free()) return take_over(out, std::move(lock), job, overwrite);
  }
}

std::string this_build() { return fmt::format("{} (build {:08x})", program_version(), routine_table_checksum() >> 32); }

}  // namespace ergmpi
