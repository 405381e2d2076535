#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace ergmpi {

/// Read-only data that every worker holds while this handle lives, such as a model.
template <class Context>
class Shared {
 public:
  /// A context of this process alone, which only a one-worker team can use.
  explicit Shared(std::shared_ptr<const Context> local) : local_(std::move(local)) {}

  const Context& operator*() const { return *local_; }
  const Context* operator->() const { return local_.get(); }

 private:
  std::shared_ptr<const Context> local_;
};

/// Runs tasks on threads and ranks. Algorithms run on the coordinator alone and hand out their work through here.
///
/// A task is a struct with `serialize` and `Result operator()(const Context&) const`, a pure function of its fields
/// and the context. Results are taken in task order, so they do not depend on who computed them.
class Team {
 public:
  /// A team of one, which runs tasks in place. Work inside a task uses one.
  Team() = default;

  [[nodiscard]] std::size_t workers() const { return 1; }

  /// Builds `Context(recipe)` on every rank; only the recipe travels.
  template <class Context, class Recipe>
  Shared<Context> share(Recipe recipe) {
    return Shared<Context>(std::make_shared<const Context>(std::move(recipe)));
  }

  /// Runs `make(0)`, ..., `make(count - 1)` and passes each result to `take(index, result)`, in order. Both are called
  /// on this thread. `make` runs a bounded way ahead of `take`, and must not depend on it. A task's exception is
  /// thrown again here.
  template <class Context, class Make, class Take>
  void farm(const Shared<Context>& context, std::size_t count, Make make, Take take) {
    for (std::size_t index = 0; index < count; ++index) take(index, make(index)(*context));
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
};

}  // namespace ergmpi
