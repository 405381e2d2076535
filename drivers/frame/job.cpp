#include "drivers/frame/job.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fmt/format.h>
#include <random>

#include "drivers/frame/command_line.hpp"
#include "drivers/frame/common_options.hpp"
#include "drivers/frame/identity.hpp"
#include "drivers/frame/session.hpp"
#include "engine/parallel/crew.hpp"
#include "engine/parallel/stop_signal.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/error.hpp"
#include "io/checkpoint/claim.hpp"
#include "io/checkpoint/keeper.hpp"
#include "io/result/file.hpp"
#include "io/result/group.hpp"
#include "io/text/console.hpp"

namespace ergmpi {
namespace {

std::optional<std::size_t> at_most(const Options& options, std::string_view name, std::size_t limit) {
  const std::optional<std::uint64_t> value = options.whole(name);
  if (value > limit) throw InputError(fmt::format("--{} can be at most {}.", name, limit));
  return value;
}

/// Short enough to survive as a double in R and in JSON.
std::uint64_t fresh_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>(1, 999'999'999'999)(entropy);
}

/// Passes progress on to the checkpoint and the lock as well, where `show` finds it.
class JobConsole : public Console {
 public:
  using Console::Console;

  void progress(std::string_view stage, double done) override {
    if (keeper != nullptr) keeper->note_progress(stage, done);
    if (lock != nullptr && (!since_posted_ || since_posted_->seconds() > 1)) {
      lock->post({std::string(stage), done});
      since_posted_ = Stopwatch();
    }
    Console::progress(stage, done);
  }

  Keeper* keeper = nullptr;
  const ResultLock* lock = nullptr;

 private:
  std::optional<Stopwatch> since_posted_;
};

class Job final : public Session {
 public:
  Job(const Command& command, const Options& options, World& world, ThreadPool& pool)
      : command_(command),
        options_(options),
        console_(options.has("quiet")),
        crew_(world, pool, at_most(options, "threads", 4096)),
        team_(crew_),
        seed_(options.whole("seed")),
        chains_(at_most(options, "chains", 1'000'000).value_or(default_chains())) {}

  Status run() {
    Keeper::Duties duties = keeper_duties();
    const bool asked = command_.writes == Writes::when_asked && options_.has("out");
    if (command_.writes != Writes::always && !asked) return command_.run(options_, *this);
    refuse_to_replace_an_input(options_);
    if (options_.has("dry-run")) return dry_run();
    catch_stop_signals();
    fingerprint_ = job_fingerprint(command_, options_);
    claim_ = options_.has("out") ? claim_named(options_.required("out"), fingerprint_, options_.has("overwrite"))
                                 : claim_default(std::string(command_.name), fingerprint_, options_.has("overwrite"));
    if (claim_.finished) return print_again();

    Keeper& keeper =
        keeper_.emplace(claim_.out, claim_.checkpoint ? resume(*claim_.checkpoint) : start(), std::move(duties));
    team_ = Team(crew_, &keeper);
    console_.keeper = &keeper;
    console_.lock = claim_.lock.get();
    try {
      return command_.run(options_, *this);
    } catch (const Stopped&) {
      keeper.save();
      console_.clear_bar();
      announce_stop(keeper.stop_reason());
      return Status::stopped;
    }
  }

  Team& team() override { return team_; }
  Console& console() override { return console_; }
  Observer& observer() override { return console_; }
  [[nodiscard]] std::size_t chains() const override { return chains_; }
  [[nodiscard]] std::optional<std::string> out() const override {
    return claim_.lock ? std::optional(claim_.out) : std::nullopt;
  }

  void release_out() override {
    if (keeper_) keeper_->discard();
    console_.lock = nullptr;
    claim_.lock.reset();
  }

  Seed seed() override {
    if (!seed_) seed_ = fresh_seed();
    if (!options_.has("seed") && !std::exchange(seed_announced_, true))
      console_.status(fmt::format("Seed: {}", *seed_));
    return {*seed_};
  }

  [[nodiscard]] JobRecord record() const override {
    JobRecord job{std::string(command_.name),
                  seed_.value_or(0),
                  chains_,
                  crew_.ranks(),
                  crew_.local_threads(),
                  {},
                  fingerprint_.text(),
                  time_spent(keeper_ ? keeper_->writing_seconds() : 0)};
    Options::Entries resolved = options_.entries();
    resolved["out"].values = {claim_.out};
    resolved["seed"].values = {std::to_string(job.seed)};
    resolved["chains"].values = {std::to_string(job.chains)};
    resolved["threads"].values = {std::to_string(job.threads)};
    for (const auto& [name, entry] : resolved) job.options.push_back({name, entry.values});
    return job;
  }

 private:
  [[nodiscard]] std::size_t default_chains() const {
    constexpr std::size_t least = 4;
    const std::size_t for_team = ((least - 1) / crew_.workers() + 1) * crew_.workers();
    return command_.farms_whole_fits != nullptr && command_.farms_whole_fits(options_, for_team) ? least : for_team;
  }

  /// Tries the claim on --out, but never one that would discard a checkpoint.
  Status dry_run() {
    if (const auto out = options_.text("out"); out && options_.has("overwrite")) {
      ResultLock::acquire(*out);
    } else if (out) {
      claim_named(*out, job_fingerprint(command_, options_), false);
    }
    seed_announced_ = true;  // the real run will draw its own
    return command_.run(options_, *this);
  }

  Checkpoint start() {
    if (!seed_) {
      seed_ = fresh_seed();
      fingerprint_.add("--seed", std::to_string(*seed_));
    }
    if (!options_.has("chains")) fingerprint_.add("--chains", std::to_string(chains_));
    Checkpoint checkpoint;
    checkpoint.build = this_build();
    checkpoint.fingerprint = fingerprint_.text();
    return checkpoint;
  }

  Checkpoint resume(Checkpoint checkpoint) {
    fingerprint_ = Fingerprint(checkpoint.fingerprint);
    seed_ = parse_whole("seed", fingerprint_.find("--seed").value_or(""));
    chains_ = parse_whole("chains", fingerprint_.find("--chains").value_or(""));
    earlier_runs_ = checkpoint.time;
    console_.status(fmt::format("Resuming from the checkpoint {}, after {} and {} tasks.", checkpoint_path(claim_.out),
                                duration_text(checkpoint.time.elapsed), checkpoint.tasks));
    return checkpoint;
  }

  Status print_again() {
    console_.status(fmt::format("{} already holds this job's result. Add --overwrite to run it again.", claim_.out));
    const std::vector<Command> commands = all_commands();
    const Command& show = find_command(commands, "show");
    std::vector<std::string> arguments{"--", claim_.out};
    if (options_.has("json")) arguments.insert(arguments.begin(), "--json");
    return show.run(parse_options(show, arguments), *this);
  }

  Keeper::Duties keeper_duties() {
    Keeper::Duties duties{started_, duration_option(options_, "checkpoint-every"),
                          duration_option(options_, "wall-time"),
                          [this](double writing) { return time_spent(writing); }, nullptr};
    if (crew_.ranks() > 1) return duties;  // ranks must be dismissed, which only the main thread can do
    duties.force_stop = [this](std::string_view reason) {
      announce_stop(reason);
      for (const std::string& litter : {partial_path(claim_.out), ResultLock::path(claim_.out)})
        std::remove(litter.c_str());
      std::_Exit(static_cast<int>(Status::stopped));
    };
    return duties;
  }

  void announce_stop(std::string_view reason) const {
    Console().status(fmt::format("Stopped {}, with the checkpoint {}. The same command line resumes.", reason,
                                 checkpoint_path(claim_.out)));
  }

  [[nodiscard]] TimeSpent time_spent(double checkpointing) const {
    const double writing = checkpointing + seconds_writing_results();
    const double elapsed = started_.seconds();
    const double computing = crew_.computing_seconds();
    TimeSpent time = earlier_runs_;
    time.elapsed += elapsed;
    time.computing += computing;
    time.waiting += std::max(0.0, elapsed * static_cast<double>(crew_.workers()) - computing);
    time.coordinating += std::max(0.0, elapsed - crew_.blocked_seconds() - writing);
    time.writing += writing;
    return time;
  }

  const Command& command_;
  const Options& options_;
  Stopwatch started_;
  JobConsole console_;
  Crew crew_;
  Team team_;
  std::optional<std::uint64_t> seed_;
  bool seed_announced_ = false;
  std::size_t chains_;
  Fingerprint fingerprint_;
  TimeSpent earlier_runs_;
  Claim claim_;
  std::optional<Keeper> keeper_;  // last, since its thread uses the rest
};

}  // namespace

Status run_job(const Command& command, const Options& options, World& world, ThreadPool& pool) {
  return Job(command, options, world, pool).run();
}

}  // namespace ergmpi
