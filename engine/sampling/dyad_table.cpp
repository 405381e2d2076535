#include "engine/sampling/dyad_table.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/random.hpp"

namespace ergmpi {
namespace {

/// Every chain pays for the cells before it starts, so they must be few beside the work of the chain itself.
double affordable_classes(const Model& model, double least) {
  const double size = model.shape().actors + static_cast<double>(model.network().ties.size());
  return std::clamp(std::sqrt(8 * size), least, 1024.0);
}

bool can_tabulate(const Model& model) {
  // No binning of actors stands in for a dyad covariate, so it is worth a larger table.
  const auto reads_dyads = [](const Term& term) { return term.dependence == Dependence::none && term.reads_dyads; };
  return model.classes().count() <=
         affordable_classes(model, std::ranges::any_of(model.terms(), reads_dyads) ? 1024 : 256);
}

/// The actors split by every key, each cut at quantiles so that the classes stay affordable.
DyadClasses binned_classes(const Model& model) {
  struct Key {
    std::vector<double> values;
    std::vector<double> levels;
  };
  std::vector<Key> keys;
  const auto add_key = [&](const auto& values) {
    Key key{{values.begin(), values.end()}, {values.begin(), values.end()}};
    std::ranges::sort(key.levels);
    key.levels.erase(std::unique(key.levels.begin(), key.levels.end()), key.levels.end());
    if (std::ranges::none_of(keys, [&](const Key& other) { return other.values == key.values; })) {
      keys.push_back(std::move(key));
    }
  };
  for (const BlockRule& rule : model.constraints().block_rules) add_key(rule.block);
  for (const PlacedTerm& term : model.terms()) {
    if (term.dependence == Dependence::none) std::ranges::for_each(term.actor_keys, add_key);
  }
  std::ranges::stable_sort(keys, {}, [](const Key& key) { return key.levels.size(); });

  DyadClasses classes(model.shape());
  for (std::size_t k = 0; k < keys.size(); ++k) {
    const double room = affordable_classes(model, 128) / 2 / classes.count();
    const double bins = std::floor(std::pow(room, 1.0 / static_cast<double>(keys.size() - k)));
    if (room < 2) break;
    auto& [values, levels] = keys[k];
    for (double& value : values) {
      const auto rank = static_cast<double>(std::ranges::lower_bound(levels, value) - levels.begin());
      value = std::floor(rank * std::max(bins, 2.0) / static_cast<double>(levels.size()));
    }
    classes.refine(values);
  }
  return classes;
}

/// Appends the mean row of a few of the cell's dyads. An index may repeat.
void append_typical_row(const Model& model, std::span<const Actor> tails, std::span<const Actor> heads, Random& random,
                        SparseRow& row) {
  constexpr int examples = 4;
  for (int found = 0; found < examples;) {
    const Actor tail = tails[random.below(tails.size())];
    const Actor head = heads[random.below(heads.size())];
    if (tail == head) continue;
    model.append_dyad_weights(model.shape().dyad(tail, head), row);
    ++found;
  }
  for (SparseEntry& entry : row) entry.value /= examples;
}

/// The lowest and highest block of each class under each block rule, which show the cells that are wholly fixed.
class BlockRanges {
 public:
  BlockRanges(const DyadClasses& classes, std::span<const BlockRule> rules) : classes_(classes), rules_(rules) {
    for (std::uint32_t index = 0; index < classes.count(); ++index) {
      for (const BlockRule& rule : rules) {
        const auto block_of = [&](Actor actor) { return rule.block[actor]; };
        const auto [low, high] = std::ranges::minmax(classes.members(index), {}, block_of);
        ranges_.emplace_back(block_of(low), block_of(high));
      }
    }
  }

  [[nodiscard]] bool fix(std::uint32_t from, std::uint32_t to) const {
    for (std::size_t k = 0; k < rules_.size(); ++k) {
      const auto [tail_low, tail_high] = ranges_[(from * rules_.size()) + k];
      const auto [head_low, head_high] = ranges_[(to * rules_.size()) + k];
      const bool one_pair_of_blocks = tail_low == tail_high && head_low == head_high;
      if (one_pair_of_blocks && !rules_[k].allows(classes_.example(from, to))) return true;
      if (rules_[k].free.empty() && (tail_high < head_low || head_high < tail_low)) return true;
    }
    return false;
  }

 private:
  const DyadClasses& classes_;
  std::span<const BlockRule> rules_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges_;
};

}  // namespace

DyadTable::DyadTable(const Model& model)
    : exact_(can_tabulate(model)),
      classes_(exact_ ? model.classes() : binned_classes(model)),
      class_count_(classes_.count()),
      kinds_(std::size_t{class_count_} * class_count_) {
  const BlockRanges blocks(classes_, model.constraints().block_rules);
  Random random(Seed{});
  RowSet distinct;
  SparseRow row;
  for (std::uint32_t from = 0; from < class_count_; ++from) {
    for (std::uint32_t to = 0; to < class_count_; ++to) {
      const double dyads = classes_.dyads_in(from, to);
      if (dyads == 0) continue;
      row.clear();
      if (exact_) {
        model.append_dyad_weights(classes_.example(from, to), row);
      } else {
        append_typical_row(model, classes_.members(from), classes_.members(to), random, row);
      }
      const std::uint32_t kind = distinct.intern(row);
      kinds_[(from * class_count_) + to] = kind;
      if (!model.shape().directed) kinds_[(to * class_count_) + from] = kind;
      if (!blocks.fix(from, to)) cells_.push_back({from, to, kind, dyads});
    }
  }
  for (std::uint32_t kind = 0; kind < distinct.size(); ++kind) width_ = std::max(width_, distinct[kind].size());
  for (std::uint32_t kind = 0; kind < distinct.size(); ++kind) {
    rows_.insert(rows_.end(), distinct[kind].begin(), distinct[kind].end());
    while (rows_.size() < (kind + 1) * width_) {
      rows_.push_back({static_cast<std::uint32_t>(rows_.size() % model.size()), 0});
    }
  }
  dyads_of_kinds_.resize(distinct.size());
  for (const Cell& cell : cells_) dyads_of_kinds_[cell.kind] += cell.dyads;
}

}  // namespace ergmpi
