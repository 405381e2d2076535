#include "engine/estimation/design.hpp"

#include <algorithm>

#include "engine/estimation/dyad_census.hpp"
#include "engine/model/trackers.hpp"

namespace ergmpi {
namespace {

bool is_missing(const Model& model, Dyad dyad) { return std::ranges::binary_search(model.network().missing, dyad); }

Design dyad_design(const Model& model, const DyadCensus& census, std::size_t block, bool within_bounds,
                   std::span<const double> coefficients) {
  const Graph& graph = census.graph();
  Trackers trackers(model, graph, coefficients, graph.ties(), {}, census.caches());
  Design design;
  SparseRow row;
  census.visit(block, [&](Dyad dyad, double count) {
    if (!model.constraints().is_free(dyad) || is_missing(model, dyad)) return;
    const bool tied = graph.has(dyad);
    if (within_bounds && !model.constraints().degrees_permit(graph, dyad, tied)) return;
    row.clear();
    model.append_dyad_weights(dyad, row);
    trackers.append_change(dyad, tied, row);
    design.add(row, tied ? Design::Count{count, 0} : Design::Count{0, count});
  });
  return design;
}

Design pair_design(const Model& model, const DyadCensus& census, std::size_t block,
                   std::span<const double> coefficients) {
  Graph lone_pair(model.shape());
  Trackers trackers(model, lone_pair, coefficients, {});
  Design design;
  SparseRow row;
  const auto extend_row = [&](Dyad dyad) {
    model.append_dyad_weights(dyad, row);
    trackers.append_change(dyad, false, row);
    return design.rows.intern(row);
  };
  const auto toggle = [&](Dyad dyad, bool tied) {
    trackers.before_toggle(dyad, tied);
    lone_pair.toggle(dyad, tied);
  };
  census.visit(block, [&](Dyad dyad, double count) {
    Design::Pair pair{{}, 0b1111, 0b1111, count};
    for (const auto& [one, states_if_tied] : {std::pair(dyad, 0b1010), std::pair(dyad.reversed(), 0b1100)}) {
      const auto as_observed = static_cast<std::uint8_t>(census.graph().has(one) ? states_if_tied : ~states_if_tied);
      if (!model.constraints().is_free(one)) pair.allowed &= as_observed;
      if (!is_missing(model, one)) pair.seen &= as_observed;
    }
    pair.seen &= pair.allowed;
    if (pair.seen == pair.allowed) return;

    row.clear();
    pair.rows[0] = design.rows.intern(row);
    pair.rows[2] = extend_row(dyad.reversed());
    row.clear();
    pair.rows[1] = extend_row(dyad);
    toggle(dyad, false);
    pair.rows[3] = extend_row(dyad.reversed());
    toggle(dyad, true);
    design.pairs.push_back(pair);
  });
  return design;
}

/// Sums the counts of equal pairs.
void combine_pairs(std::vector<Design::Pair>& pairs) {
  const auto key = [](const Design::Pair& pair) { return std::tuple(pair.rows, pair.allowed, pair.seen); };
  std::ranges::sort(pairs, {}, key);
  std::vector<Design::Pair> distinct;
  for (const Design::Pair& pair : pairs) {
    if (!distinct.empty() && key(distinct.back()) == key(pair)) {
      distinct.back().count += pair.count;
    } else {
      distinct.push_back(pair);
    }
  }
  pairs = std::move(distinct);
}

}  // namespace

void Design::add(RowView row, Count count) {
  // Where rows seldom repeat, a search that misses the cache costs more than the few that it would save.
  constexpr std::uint32_t rows_in_cache = 1 << 16;
  if (++additions < std::uint64_t{4} * rows.size() && rows.size() > rows_in_cache) {
    rows.append(row);
    counts.push_back(count);
    return;
  }
  const std::uint32_t number = rows.intern(row);
  counts.resize(rows.size());
  counts[number].tied += count.tied;
  counts[number].untied += count.untied;
}

void Design::merge(const Design& other) {
  for (std::uint32_t number = 0; number < other.counts.size(); ++number) add(other.rows[number], other.counts[number]);
  for (Pair pair : other.pairs) {
    for (std::uint32_t& number : pair.rows) number = rows.intern(other.rows[number]);
    pairs.push_back(pair);
  }
}

double Design::bytes() const {
  return static_cast<double>((rows.entry_count() * sizeof(SparseEntry)) + (rows.size() * (sizeof(Count) + 24)) +
                             (pairs.size() * sizeof(Pair)));
}

Design build_design(const Model& model, const DyadCensus& census, std::size_t block, DesignKind kind,
                    std::span<const double> coefficients) {
  if (kind != DesignKind::pairs) {
    return dyad_design(model, census, block, kind == DesignKind::bounded_dyads, coefficients);
  }
  Design design = pair_design(model, census, block, coefficients);
  combine_pairs(design.pairs);
  return design;
}

}  // namespace ergmpi
