#include <filesystem>
#include <fstream>
#include <limits>

#include "engine/support/error.hpp"
#include "io/checkpoint/claim.hpp"
#include "io/checkpoint/keeper.hpp"
#include "io/checkpoint/unfinished.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ergmpi {
namespace {

namespace fs = std::filesystem;

constexpr double never = std::numeric_limits<double>::infinity();

Fingerprint toy_job(std::string_view model = "edges") {
  Fingerprint job;
  job.add("command", "fit");
  job.add("--model", model);
  return job;
}

Checkpoint first_checkpoint() {
  Checkpoint checkpoint;
  checkpoint.build = this_build();
  checkpoint.fingerprint = toy_job().text();
  return checkpoint;
}

Keeper::Duties duties(double wall_time = never) {
  return {{}, never, wall_time, [](double writing) { return TimeSpent{1, 0, 0, 0, writing}; }, nullptr};
}

std::string toy_result(std::uint64_t task, std::size_t size) { return std::to_string(task) + std::string(size, '.'); }

void save_toy_results(const std::string& out, std::uint64_t tasks, std::size_t size) {
  Keeper keeper(out, first_checkpoint(), duties());
  for (std::uint64_t task = 0; task < tasks; ++task) keeper.record(task, toy_result(task, size));
  keeper.record(tasks, std::nullopt);
  keeper.note_progress("Bridges", 0.25);
  keeper.save();
}

Checkpoint claimed_checkpoint(const std::string& out) {
  return claim_named(out, toy_job(), false).checkpoint.value_or(Checkpoint());
}

void flip_bit(const std::string& path, std::uint64_t offset) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  const int byte = file.seekg(static_cast<std::streamoff>(offset)).get();
  file.seekp(static_cast<std::streamoff>(offset)).put(static_cast<char>(byte ^ 1));
}

TEST_CASE("a journal gives back what was saved, over several blocks, and ignores what a kill left after it") {
  const ScratchFolder folder;
  const std::string out = folder / "fit.h5";
  save_toy_results(out, 20, 1'000'000);
  std::ofstream(journal_path(out), std::ios::app) << "half a block";
  {
    Keeper keeper(out, claimed_checkpoint(out), duties());
    for (std::uint64_t task = 0; task < 20; ++task) CHECK((keeper.replay(task) == toy_result(task, 1'000'000)));
    CHECK_FALSE(keeper.replay(20).has_value());
    CHECK_FALSE(keeper.replaying());
    keeper.set_aside(22, "early");
    keeper.record(21, "more");
    keeper.save();
  }
  CHECK(claimed_checkpoint(out).tasks == 22);
  Keeper keeper(out, claimed_checkpoint(out), duties());
  CHECK_THROWS_WITH(keeper.replay(5), ContainsSubstring("other tasks"));
  for (std::uint64_t task = 0; task <= 20; ++task) keeper.replay(task);
  CHECK(keeper.replay(21) == "more");
  CHECK(keeper.recall(22) == "early");
}

TEST_CASE("a job leaves no file unless it saves a checkpoint, and none once it is done") {
  const ScratchFolder folder;
  const std::string out = folder / "fit.h5";
  {
    Keeper keeper(out, first_checkpoint(), duties());
    keeper.record(0, "small");
    CHECK(fs::is_empty(folder / ""));
    keeper.record(1, toy_result(1, 10'000'000));
    CHECK(fs::exists(journal_path(out)));
  }
  CHECK(fs::is_empty(folder / ""));
  save_toy_results(out, 3, 10);
  Keeper(out, claimed_checkpoint(out), duties()).discard();
  CHECK(fs::is_empty(folder / ""));
}

TEST_CASE("every flipped bit and every cut in a checkpoint is refused") {
  const ScratchFolder folder;
  const std::string out = folder / "fit.h5";
  save_toy_results(out, 3, 10);
  const std::string path = GENERATE(true, false) ? checkpoint_path(out) : journal_path(out);
  for (std::uint64_t offset = 0; offset < fs::file_size(path); ++offset) {
    flip_bit(path, offset);
    CHECK_THROWS_WITH(claimed_checkpoint(out), ContainsSubstring("is damaged"));
    flip_bit(path, offset);
  }
  CHECK(claimed_checkpoint(out).tasks == 4);
  while (fs::file_size(path) > 0) {
    fs::resize_file(path, fs::file_size(path) - 1);
    CHECK_THROWS_AS(claimed_checkpoint(out), InputError);
  }
  CHECK_FALSE(claim_named(out, toy_job(), true).checkpoint.has_value());
}

TEST_CASE("another job's checkpoint is refused with the difference, and a job's own survives --overwrite") {
  const ScratchFolder folder;
  const std::string out = folder / "fit.h5";
  save_toy_results(out, 3, 10);
  CHECK_THROWS_WITH(claim_named(out, toy_job("mutual"), false),
                    ContainsSubstring("--model was 'edges' and is now 'mutual'"));
  CHECK(claim_named(out, toy_job(), true).checkpoint.has_value());
  CHECK_FALSE(claim_named(out, toy_job("mutual"), true).checkpoint.has_value());
}

TEST_CASE("a fingerprint knows a file by its contents, and may leave the seed open") {
  const ScratchFolder folder;
  const auto with_file = [&](const std::string& name, const std::string& contents) {
    std::ofstream(folder / name) << contents;
    Fingerprint job = toy_job("edges +\n nodematch(\"a\", diff=TRUE)");
    job.add_file("--edges", folder / name);
    return job;
  };
  Fingerprint seeded = with_file("a.csv", "1,2\n");
  seeded.add("--seed", "7");
  const Fingerprint stored(seeded.text());
  CHECK_FALSE(with_file("b.csv", "1,2\n").difference_from(stored).has_value());
  CHECK(with_file("a.csv", "1,3\n").difference_from(stored) == "the file of --edges had other contents");
  CHECK(seeded.difference_from(with_file("a.csv", "1,2\n")) == "--seed was not given");
}

TEST_CASE("one job at a time holds a result, and others can see how far it is") {
  const ScratchFolder folder;
  const std::string out = folder / "fit.h5";
  CHECK_FALSE(find_unfinished_job(out).has_value());
  save_toy_results(out, 3, 10);
  const auto text = [&] { return unfinished_text(find_unfinished_job(out).value_or(UnfinishedJob())); };
  {
    const Claim claim = claim_named(out, toy_job(), false);
    CHECK_THROWS_WITH(claim_named(out, toy_job(), true), ContainsSubstring("Another job"));
    CHECK_THAT(text(), ContainsSubstring("is running"));
  }
  CHECK_THAT(text(), ContainsSubstring("has stopped") && ContainsSubstring("Bridges, 25% done"));
}

TEST_CASE("the wall time stops only a run that has gained something") {
  const ScratchFolder folder;
  Keeper keeper(folder / "fit.h5", first_checkpoint(), duties(0));
  CHECK_NOTHROW(keeper.check_stop());
  keeper.record(0, "result");
  CHECK_THROWS_AS(keeper.check_stop(), Stopped);
}

}  // namespace
}  // namespace ergmpi
