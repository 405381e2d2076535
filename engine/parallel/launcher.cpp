#include "engine/parallel/launcher.hpp"

#include <cstdlib>
#include <optional>

namespace ergmpi {
namespace {

std::optional<std::size_t> environment_number(const char* name) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::optional(std::strtoul(text, nullptr, 10)) : std::nullopt;
}

}  // namespace

// The innermost launcher counts: mpirun starts its own daemons through srun. SLURM_NTASKS proves nothing, since a batch
// script's shell has it too.
Launch detect_launch() {
  if (const auto size = environment_number("OMPI_COMM_WORLD_SIZE")) {
    return {*size, environment_number("OMPI_COMM_WORLD_RANK").value_or(0) == 0, *size > 1};
  }
  if (const auto size = environment_number("PMI_SIZE")) {
    return {*size, environment_number("PMI_RANK").value_or(0) == 0, *size > 1};
  }
  const std::optional<std::size_t> pmix_rank = environment_number("PMIX_RANK");
  if (const auto size = environment_number("SLURM_STEP_NUM_TASKS")) {
    return {*size, environment_number("SLURM_PROCID").value_or(0) == 0, *size > 1 && pmix_rank};
  }
  return {1, pmix_rank.value_or(0) == 0, pmix_rank.has_value()};
}

}  // namespace ergmpi
