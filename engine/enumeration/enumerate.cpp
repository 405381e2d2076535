#include "engine/enumeration/enumerate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/enumeration/pattern_walk.hpp"

namespace ergmpi {
namespace {

constexpr int tiny_bits = 21;

struct TinySpace {
  explicit TinySpace(const Model& model) {
    constexpr std::uint64_t most_steps = 1 << 24;
    const std::optional<FreeDyads> free = FreeDyads::of(model);
    if (!free) return;
    tiny = free->dyads.size() <= tiny_bits;
    if (tiny || !model.constraints().dyad_dependent()) return;

    struct TooMany {};
    std::uint64_t networks = 0;
    const auto count = [&](Pattern /*pattern*/) {
      if (++networks > 1 << tiny_bits) throw TooMany{};
    };
    try {
      tiny = PatternSearch(model, *free).extend(0, 0, free->dyads.size(), count, most_steps);
    } catch (const TooMany&) {
      tiny = false;
    }
  }

  bool tiny = false;
};

/// Every completion of some cores.
struct EnumerationPiece {
  FreeDyads free;
  std::size_t settled = 0;
  std::vector<Core> cores;
  std::vector<double> coefficients;

  Attainable operator()(const Model& model, std::vector<Specimen>* specimens = nullptr) const {
    PatternWalk walk(model, free, coefficients);
    PatternSearch search(model, free);
    AttainableTally tally(walk.scales());
    for (const Core& core : cores) {
      search.extend(core.pattern, settled, free.dyads.size(), [&](Pattern pattern) {
        const std::uint32_t row = tally.add(walk.statistics_of(pattern), core.count);
        if (specimens != nullptr) specimens->push_back({pattern, core.count, row});
      });
    }
    return std::move(tally).finish();
  }
  void serialize(auto& archive) { archive(free, settled, cores, coefficients); }
};

}  // namespace

bool has_tiny_sample_space(const Model& model) { return model.from_structure<TinySpace>().tiny; }

EnumerationPlan::EnumerationPlan(const Model& model, bool only_unobserved) : visits(HUGE_VAL) {
  std::optional<FreeDyads> free = FreeDyads::of(model, only_unobserved);
  if (!free) return;
  const Cores& made = cores.emplace(model, std::move(*free));
  visits = std::ldexp(static_cast<double>(made.list.size()), static_cast<int>(made.free.dyads.size() - made.settled));
  if (visits > 1 << tiny_bits && has_tiny_sample_space(model)) visits = 1 << tiny_bits;
}

Attainable enumerate(const Shared<Model>& model, const EnumerationPlan& plan, const std::vector<double>& coefficients,
                     Team& team, Observer& observer) {
  const Cores& cores = plan.cores.value();  // NOLINT(*-optional-access)
  const auto pieces = static_cast<std::size_t>(std::clamp(plan.visits / 0x1p18, 1.0, 0x1p14));
  // Too few cores to share out are split by settling more dyads.
  std::size_t extra = 0;
  while (cores.list.size() << extra < pieces) ++extra;
  const std::size_t parts = cores.list.size() << extra;

  const auto make = [&](std::size_t piece) {
    EnumerationPiece task{cores.free, cores.settled + extra, {}, coefficients};
    for (std::size_t part = piece * parts / pieces; part < (piece + 1) * parts / pieces; ++part) {
      const Core& core = cores.list[part % cores.list.size()];
      task.cores.push_back({core.pattern | ((part / cores.list.size()) << cores.settled), core.count});
    }
    return task;
  };
  AttainableTally tally(PatternWalk(*model, cores.free, coefficients).scales());
  team.farm(model, pieces, make, [&](std::size_t piece, const Attainable& found) {
    for (std::size_t row = 0; row < found.size(); ++row) tally.add(found.row(row), found.counts[row]);
    observer.progress("enumerating", static_cast<double>(piece + 1) / static_cast<double>(pieces));
  });
  return std::move(tally).finish();
}

Attainable enumerate_here(const Model& model, const EnumerationPlan& plan, const std::vector<double>& coefficients,
                          std::vector<Specimen>* specimens) {
  const Cores& cores = plan.cores.value();  // NOLINT(*-optional-access)
  return EnumerationPiece{cores.free, cores.settled, cores.list, coefficients}(model, specimens);
}

}  // namespace ergmpi
