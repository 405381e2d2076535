#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/parallel/routines.hpp"

namespace ergmpi {

class Crew;
class Journal;

/// Read-only data that every worker holds while this handle lives, such as a model.
template <class Context>
class Shared {
 public:
  /// A context of this process alone, which only a default-constructed team can use.
  explicit Shared(std::shared_ptr<const Context> local) : local_(std::move(local)) {}

  const Context& operator*() const { return *local_; }
  const Context* operator->() const { return local_.get(); }

 private:
  std::shared_ptr<const Context> local_;
};

/// A call of `Team::farm` with the types taken out.
struct FarmOrder {
  RoutineId routine = 0;
  const void* context = nullptr;
  std::size_t count = 0;
  std::function<Bytes(std::size_t index)> make;
  std::function<void(std::size_t index, std::string_view result)> take;
};

/// Runs tasks on threads and ranks. Algorithms run on the coordinator alone and hand out their work through here.
///
/// A task is a struct with `serialize` and `Result operator()(const Context&) const`, a pure function of its fields
/// and the context. Results are taken in task order, so they do not depend on who computed them. Tasks, results
/// and recipes must be default-constructible, and `serialize` must cover every field.
class Team {
 public:
  /// A team of one, which runs tasks in place. Work inside a task uses one.
  Team() = default;
  /// The crew's threads and ranks. With a journal, results that it holds are replayed and new ones are added to it.
  explicit Team(Crew& crew, Journal* journal = nullptr) : crew_(&crew), journal_(journal) {}

  [[nodiscard]] std::size_t workers() const;

  /// Builds `Context(recipe)` on every rank; only the recipe travels.
  template <class Context, class Recipe>
  Shared<Context> share(Recipe recipe) {
    const auto build = [&] { return std::make_shared<const Context>(std::move(recipe)); };
    if (crew_ == nullptr) return Shared<Context>(build());
    const auto context = share_bytes(context_routine<Context, Recipe>, [&] { return to_bytes(recipe); }, build);
    return Shared<Context>(std::static_pointer_cast<const Context>(context));
  }

  /// Runs `make(0)`, ..., `make(count - 1)` and passes each result to `take(index, result)`, in order. Both are called
  /// on this thread. `make` runs a bounded way ahead of `take`, and must not depend on it. `take` may use the team.
  /// A task's exception is thrown again here, in its turn.
  template <class Context, class Make, class Take>
  void farm(const Shared<Context>& context, std::size_t count, Make make, Take take) {
    if (crew_ == nullptr) {
      for (std::size_t index = 0; index < count; ++index) take(index, make(index)(*context));
      return;
    }
    using Task = std::remove_cvref_t<std::invoke_result_t<Make&, std::size_t>>;
    using Result = std::remove_cvref_t<std::invoke_result_t<const Task&, const Context&>>;
    farm_bytes({task_routine<Context, Task>, &*context, count, [&](std::size_t index) { return to_bytes(make(index)); },
                [&](std::size_t index, std::string_view result) { take(index, from_bytes<Result>(result)); }});
  }

  /// The results of all the tasks, in order.
  template <class Context, class Task>
  auto map(const Shared<Context>& context, std::vector<Task> tasks) {
    std::vector<std::invoke_result_t<const Task&, const Context&>> results;
    results.reserve(tasks.size());
    farm(
        context, tasks.size(), [&](std::size_t index) { return std::move(tasks[index]); },
        [&](std::size_t /*index*/, auto result) { results.push_back(std::move(result)); });
    return results;
  }

 private:
  std::shared_ptr<const void> share_bytes(RoutineId routine, const std::function<Bytes()>& recipe,
                                          const std::function<std::shared_ptr<const void>()>& build);
  void farm_bytes(const FarmOrder& order);

  Crew* crew_ = nullptr;
  Journal* journal_ = nullptr;
};

}  // namespace ergmpi
