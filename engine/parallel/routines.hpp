#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <typeinfo>

#include "engine/parallel/bytes.hpp"

namespace ergmpi {

/// Code cannot travel between ranks, but every rank runs the same program, so a place in a table of routines can.
/// Mentioning `task_routine<...>` or `context_routine<...>` anywhere enters it there, before `main` starts.
using RoutineId = std::uint32_t;

/// One of the two is set.
struct Routine {
  Bytes (*run_task)(const void* context, std::string_view task) = nullptr;
  std::shared_ptr<const void> (*build_context)(std::string_view recipe) = nullptr;
};

RoutineId enter_routine(Routine routine, const std::type_info& type);
const Routine& find_routine(RoutineId id);
/// Differs between programs whose tables differ.
std::uint64_t routine_table_checksum();

template <class Context, class Task>
Bytes run_task(const void* context, std::string_view task) {
  return to_bytes(from_bytes<Task>(task)(*static_cast<const Context*>(context)));
}

template <class Context, class Recipe>
std::shared_ptr<const void> build_context(std::string_view recipe) {
  return std::make_shared<const Context>(from_bytes<Recipe>(recipe));
}

template <class Context, class Task>
inline const RoutineId task_routine = enter_routine({&run_task<Context, Task>, nullptr}, typeid(Task));

template <class Context, class Recipe>
inline const RoutineId context_routine = enter_routine({nullptr, &build_context<Context, Recipe>}, typeid(Recipe));

}  // namespace ergmpi
