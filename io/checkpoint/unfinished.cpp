#include "io/checkpoint/unfinished.hpp"

#include <filesystem>
#include <fmt/format.h>

#include "io/checkpoint/checkpoint.hpp"
#include "io/checkpoint/fingerprint.hpp"
#include "io/checkpoint/lock.hpp"
#include "io/text/console.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi {

std::optional<UnfinishedJob> find_unfinished_job(const std::string& path) {
  UnfinishedJob job;
  job.out = path.ends_with(checkpoint_suffix) ? path.substr(0, path.size() - checkpoint_suffix.size()) : path;
  if (std::error_code absent; job.out == path && std::filesystem::file_size(path, absent) > 0 && !absent) return {};
  job.running = ResultLock::is_held(job.out);
  if (const std::optional<Checkpoint> checkpoint = read_checkpoint(job.out)) {
    job.has_checkpoint = true;
    job.command = Fingerprint(checkpoint->fingerprint).find("command").value_or("");
    job.stage = checkpoint->stage;
    job.stage_done = checkpoint->stage_done;
    job.tasks = checkpoint->tasks;
    job.elapsed = checkpoint->time.elapsed;
  }
  if (const auto posted = job.running ? ResultLock::progress(job.out) : std::nullopt) {
    job.stage = posted->stage;
    job.stage_done = posted->done;
  }
  std::error_code ignored;
  const bool started = job.has_checkpoint || std::filesystem::exists(ResultLock::path(job.out), ignored);
  return started ? std::optional(job) : std::nullopt;
}

std::string unfinished_text(const UnfinishedJob& job) {
  std::string text =
      job.running
          ? fmt::format("{} is unfinished: its job is running ({}).\n", job.out, ResultLock::holder(job.out))
          : fmt::format("{} is unfinished: its job has stopped, and the same command line resumes it.\n", job.out);
  if (!job.stage.empty()) text += fmt::format("Stage: {}, {:.0f}% done.\n", job.stage, 100 * job.stage_done);
  if (!job.has_checkpoint) return text + "There is no checkpoint yet.\n";
  return text + fmt::format("At its last checkpoint, '{}' had run for {} and finished {}.\n", job.command,
                            duration_text(job.elapsed), counted(job.tasks, "task"));
}

}  // namespace ergmpi
