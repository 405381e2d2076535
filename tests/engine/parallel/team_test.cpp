#include "engine/parallel/team.hpp"

#include <atomic>
#include <chrono>
#include <map>
#include <set>
#include <thread>
#include <unistd.h>

#include "engine/network/dyad.hpp"
#include "engine/parallel/crew.hpp"
#include "engine/parallel/journal.hpp"
#include "engine/parallel/serve.hpp"
#include "engine/parallel/thread_pool.hpp"
#include "engine/parallel/world.hpp"
#include "engine/support/error.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi {
namespace {

struct Text {
  explicit Text(std::string recipe) : text(std::move(recipe)) {
    if (text.empty()) throw InputError("no text");
  }
  std::string text;
};

/// Tasks take unequal times, so that results come back out of order.
struct Draw {
  std::uint64_t index = 0;
  std::uint64_t failing = ~std::uint64_t{0};

  std::uint64_t operator()(const Text& context) const {
    if (index % 97 == 0) std::this_thread::sleep_for(std::chrono::microseconds(300));
    if (index >= failing) throw InputError("task " + std::to_string(index));
    return Seed{index}.then(context.text).key;
  }
  void serialize(auto& archive) { archive(index, failing); }
};

struct Echo {
  std::vector<Dyad> ties;

  std::vector<Dyad> operator()(const Text& context) const {
    std::vector<Dyad> more = ties;
    more.push_back({static_cast<Actor>(context.text.size()), static_cast<Actor>(context.text.back())});
    return more;
  }
  void serialize(auto& archive) { archive(ties); }
};

struct Whereabouts {
  int operator()(const Text& /*context*/) const {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return ::gettid();
  }
  void serialize(auto& /*archive*/) {}
};

/// Later tasks depend on earlier results, some farms run inside another's `take`, and one fails.
std::vector<std::uint64_t> toy_algorithm(Team& team) {
  std::vector<std::uint64_t> trace;
  const auto keep = [&](std::size_t /*index*/, std::uint64_t result) { trace.push_back(result); };
  const Shared<Text> outer = team.share<Text>(std::string("outer"));
  team.farm(
      outer, 1000, [](std::size_t index) { return Draw{index}; },
      [&](std::size_t index, std::uint64_t result) {
        trace.push_back(result + index);
        if (index % 250 != 3) return;
        const Shared<Text> inner = team.share<Text>(std::to_string(result));
        team.farm(inner, 20, [&](std::size_t step) { return Draw{step + result % 100}; }, keep);
      });
  try {
    team.farm(outer, 500, [](std::size_t index) { return Draw{index, 123}; }, keep);
  } catch (const InputError& error) {
    trace.push_back(Seed{}.then(error.what()).key);
  }
  team.farm(outer, 5, [last = trace.back()](std::size_t index) { return Draw{last % 1000 + index}; }, keep);
  return trace;
}

std::vector<std::uint64_t> toy_answer() {
  Team alone;
  return toy_algorithm(alone);
}

void check_failures(Team& team) {
  CHECK_THROWS_AS(team.share<Text>(std::string()), InputError);
  const Shared<Text> context = team.share<Text>(std::string("text"));
  std::size_t taken = 0;
  const auto make = [](std::size_t index) { return index == 70 ? throw std::range_error("make") : Draw{index}; };
  CHECK_THROWS_AS(team.farm(context, 200, make, [&](std::size_t /*index*/, std::uint64_t /*result*/) { ++taken; }),
                  std::range_error);
  CHECK(taken == 70);
  const auto refuse = [](std::size_t /*index*/, std::uint64_t /*result*/) { throw std::domain_error("take"); };
  CHECK_THROWS_AS(team.farm(context, 60, make, refuse), std::domain_error);
  CHECK(team.map(context, std::vector<Draw>()).empty());
}

void check_team(Team& team) {
  check_failures(team);
  CHECK(toy_algorithm(team) == toy_answer());
  const std::vector<int> threads = team.map(team.share<Text>(std::string("text")), std::vector<Whereabouts>(60));
  CHECK(std::set(threads.begin(), threads.end()).size() == team.workers());
}

class MemoryJournal : public Journal {
 public:
  [[nodiscard]] bool replaying() const override { return position < entries.size(); }
  std::optional<Bytes> replay(std::uint64_t task) override {
    REQUIRE(entries[position].first == task);
    return entries[position++].second;
  }
  void record(std::uint64_t task, std::optional<std::string_view> result) override {
    entries.emplace_back(task, result);
    ++position;
  }
  void set_aside(std::uint64_t task, std::string_view result) override { aside[task] = result; }
  std::optional<Bytes> recall(std::uint64_t task) override {
    return aside.contains(task) ? std::optional(aside[task]) : std::nullopt;
  }
  void check_stop() override {
    if (position >= stop_at || must_stop()) throw Stopped();
  }

  std::vector<std::pair<std::uint64_t, std::optional<Bytes>>> entries;
  std::map<std::uint64_t, Bytes> aside;
  std::function<bool()> must_stop = [] { return false; };
  std::size_t position = 0;
  std::size_t stop_at = ~std::size_t{0};
};

std::vector<std::uint64_t> toy_on_threads(std::size_t threads, MemoryJournal& journal) {
  World world;
  ThreadPool pool;
  Crew crew(world, pool, threads);
  Team team(crew, &journal);
  return toy_algorithm(team);
}

TEST_CASE("any number of threads gives the results and the failures of a team of one") {
  World world;
  ThreadPool pool;
  Crew crew(world, pool, GENERATE(std::size_t{1}, std::size_t{2}, std::size_t{5}));
  Team team(crew);
  check_team(team);
}

TEST_CASE("tasks are made only a bounded way ahead") {
  World world;
  ThreadPool pool;
  Crew crew(world, pool, 2);
  Team team(crew);
  std::size_t made = 0;
  std::size_t furthest = 0;
  team.farm(
      team.share<Text>(std::string("text")), 60'000, [&](std::size_t /*index*/) { return Draw{97 * made++ + 1}; },
      [&](std::size_t index, std::uint64_t /*result*/) { furthest = std::max(furthest, made - index); });
  CHECK(made == 60'000);
  CHECK(furthest < 20'000);
}

TEST_CASE("a journal resumes an algorithm on other workers, from inside a nested farm or after a failure") {
  MemoryJournal journal;
  journal.stop_at = GENERATE(std::size_t{1}, std::size_t{10}, std::size_t{600}, std::size_t{1205});
  CHECK_THROWS_AS(toy_on_threads(3, journal), Stopped);
  journal.position = 0;
  journal.stop_at = ~std::size_t{0};
  CHECK(toy_on_threads(1, journal) == toy_answer());
  CHECK(journal.entries.size() == toy_answer().size());
}

struct Gate {
  explicit Gate(int /*recipe*/) {}
  mutable std::atomic<bool> open = false;
  mutable std::atomic<int> others_run = 0;
};

/// The first lasts until the gate opens.
struct Straggler {
  std::size_t index = 0;

  std::size_t operator()(const Gate& gate) const {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (index == 0) gate.open.wait(false);
    if (index != 0) ++gate.others_run;
    return index;
  }
  void serialize(auto& archive) { archive(index); }
};

TEST_CASE("results that wait behind a slow task survive a stop") {
  World world;
  ThreadPool pool;
  Crew crew(world, pool, 2);
  MemoryJournal journal;
  Team team(crew, &journal);
  const Shared<Gate> gate = team.share<Gate>(0);
  const std::vector<Straggler> tasks{{0}, {1}, {2}, {3}};

  journal.must_stop = [&] { return gate->others_run == 3 && pool.load() == 1; };
  CHECK_THROWS_AS(team.map(gate, tasks), Stopped);
  gate->open = true;
  gate->open.notify_all();
  journal.must_stop = [] { return false; };
  CHECK(team.map(gate, tasks) == std::vector<std::size_t>{0, 1, 2, 3});
  CHECK(gate->others_run == 3);
}

// tests/cli/test_ranks.py runs this one under mpirun.
TEST_CASE("ranks give the results and the failures of a team of one", "[.ranks]") {
  ThreadPool pool;
  World world(detect_launch());
  if (world.rank() > 0) {
    serve(world, pool);
    return;
  }
  Crew crew(world, pool, 2);
  Team team(crew);
  REQUIRE(crew.ranks() > 1);
  check_team(team);

  constexpr Actor more_than_one_piece = 70'000'000;
  const Shared<Text> context = team.share<Text>(std::string(more_than_one_piece, 'x'));
  std::vector<Echo> tasks(2);  // the second leaves this rank
  tasks[1].ties.resize(more_than_one_piece / sizeof(Dyad), {1, 2});
  std::vector<Dyad> expected = tasks[1].ties;
  expected.push_back({more_than_one_piece, 'x'});
  const std::vector<Dyad> echoed = team.map(context, std::move(tasks)).back();
  CHECK((echoed == expected));
}

}  // namespace
}  // namespace ergmpi
