#include "engine/companions/regress/pair_sums.hpp"

#include <utility>

#include "engine/support/random.hpp"

namespace ergmpi {
namespace {

using Pair = PairTable::Pair;

/// Calls `visit(predictor, response)` for each row of the pair that is observed and not settled.
void visit_open_rows(const PairTable& table, const Pair& pair, const std::vector<double>& coefficients, SparseRow& row,
                     auto visit) {
  table.visit_rows(pair, row, [&](double response) {
    double predictor = 0;
    for (const SparseEntry& entry : row) predictor += coefficients[entry.index] * entry.value;
    if (!std::isinf(predictor)) visit(predictor, response);
  });
}

/// Calls `visit(pair, count)` so that, over all blocks, every pair is counted once.
void visit_block(const PairTable& table, PairTable::Block block, std::uint32_t stride, auto visit) {
  const DyadClasses& classes = table.classes();
  std::vector<double> listed(classes.count());
  for (std::uint32_t own = block.first; own < block.last; ++own) {
    for (const Actor actor : classes.members(own)) {
      table.visit_listed_pairs(actor, [&](const Pair& pair) {
        const std::uint32_t other = classes.class_of(pair.other);
        if (std::pair(other, pair.other) < std::pair(own, actor)) return;
        ++listed[other];
        visit(pair, 1);
      });
    }
    const auto size = static_cast<double>(classes.members(own).size());
    const auto skipped = static_cast<std::uint32_t>(Seed::scramble(own) % stride);
    for (std::uint32_t other = own + skipped; other < classes.count(); other += stride) {
      const double plain = (size * table.partners(own, other) / (other == own ? 2 : 1)) - listed[other];
      if (plain > 0) visit(table.plain_pair(own, other), plain * stride);
    }
    std::fill(listed.begin() + own, listed.end(), 0);
  }
}

/// Adds a multiple of the row's outer product to the upper triangle.
void add_square(const SparseRow& row, double factor, Matrix& sum) {
  for (const SparseEntry* last = row.data(); last != row.data() + row.size(); ++last) {
    double* const column = &sum(0, last->index);
    const double scaled = factor * last->value;
    for (const SparseEntry* entry = row.data(); entry <= last; ++entry) column[entry->index] += scaled * entry->value;
  }
}

Expansion mirrored(Expansion sum) {
  for (Eigen::Index column = 0; column < sum.information.cols(); ++column) {
    sum.information.row(column).head(column) = sum.information.col(column).head(column).transpose();
  }
  return sum;
}

class PairScorer {
 public:
  PairScorer(const PairTable& table, const std::vector<double>& coefficients)
      : table_(table), coefficients_(coefficients) {}

  /// Adds a multiple of the pair's score to `total`, and returns the score, which lasts until the next call.
  const SparseRow& add(const Pair& pair, double factor, Vector& total) {
    score_.clear();
    visit_open_rows(table_, pair, coefficients_, row_, [&](double predictor, double response) {
      const double residual = fit_row(table_.response().family, predictor, response).residual;
      for (SparseEntry& entry : row_) entry.value *= residual;
      if (score_.empty()) {
        score_.swap(row_);
        return;
      }
      auto place = score_.begin();
      for (const SparseEntry& entry : row_) {
        while (place != score_.end() && place->index < entry.index) ++place;
        if (place == score_.end() || place->index != entry.index) place = score_.insert(place, {entry.index, 0});
        place->value += entry.value;
      }
    });
    for (const SparseEntry& entry : score_) total[entry.index] += factor * entry.value;
    return score_;
  }

 private:
  const PairTable& table_;
  const std::vector<double>& coefficients_;
  SparseRow row_;
  SparseRow score_;
};

}  // namespace

Expansion ExpandPairs::operator()(const PairTable& table) const {
  Expansion sum(std::ssize(coefficients));
  SparseRow row;
  visit_block(table, block, stride, [&](const Pair& pair, double count) {
    visit_open_rows(table, pair, coefficients, row, [&](double predictor, double response) {
      const RowFit fit = fit_row(table.response().family, predictor, response);
      sum.value += count * fit.value;
      for (const SparseEntry& entry : row) sum.gradient[entry.index] += count * fit.residual * entry.value;
      add_square(row, count * fit.weight, sum.information);
    });
  });
  return mirrored(std::move(sum));
}

void Support::add(const Support& other) {
  if (other.empty()) return;
  if (empty()) hubs = other.hubs;
  for (Actor& hub : hubs) hub = hub == other.hubs[0] || hub == other.hubs[1] ? hub : nobody;
  bounded_below = bounded_below || other.bounded_below;
  bounded_above = bounded_above || other.bounded_above;
}

std::vector<Support> FindSupports::operator()(const PairTable& table) const {
  const Family family = table.response().family;
  const auto unless_alike = [&](Actor actor) {  // an actor with a double is in only some of such rows
    return table.classes().members(table.classes().class_of(actor)).size() == 1 ? actor : Support::nobody;
  };
  std::vector<Support> supports(coefficients.size());
  SparseRow row;
  visit_block(table, block, stride, [&](const Pair& pair, double /*count*/) {
    const std::array ends{unless_alike(pair.one), unless_alike(pair.other)};
    visit_open_rows(table, pair, coefficients, row, [&](double /*predictor*/, double response) {
      const bool may_fall = family == Family::gaussian || response > 0;
      const bool may_rise = family != Family::binomial || response == 0;
      for (const auto [index, value] : row) {
        supports[index].add(value > 0 ? Support{may_fall, may_rise, ends} : Support{may_rise, may_fall, ends});
      }
    });
  });
  return supports;
}

// Each block has all the pairs of its own actors, so every pair is met twice and no sum over actors need be kept.
Expansion MultiplyScores::operator()(const PairTable& table) const {
  const DyadClasses& classes = table.classes();
  Expansion sum(std::ssize(coefficients));
  PairScorer scorer(table, coefficients);
  std::vector<double> listed(classes.count());
  Vector of_isolate(sum.gradient.size());
  Vector of_actor(sum.gradient.size());
  for (std::uint32_t own = block.first; own < block.last; ++own) {
    const std::span<const Actor> members = classes.members(own);
    for (const Actor actor : members) {
      table.visit_listed_pairs(actor, [&](const Pair& pair) { ++listed[classes.class_of(pair.other)]; });
    }
    of_isolate.setZero();
    for (std::uint32_t other = 0; other < classes.count(); ++other) {
      const double partners = table.partners(own, other);
      if (partners == 0) continue;
      const double plain = (static_cast<double>(members.size()) * partners) - std::exchange(listed[other], 0);
      const SparseRow& score = scorer.add(table.plain_pair(own, other), partners, of_isolate);
      if (other >= own) add_square(score, other == own ? -plain / 2 : -plain, sum.information);
    }
    for (const Actor actor : members) {
      of_actor = of_isolate;
      table.visit_listed_pairs(actor, [&](const Pair& pair) {
        scorer.add({pair.one, pair.other, {}}, -1, of_actor);
        add_square(scorer.add(pair, 1, of_actor), -0.5, sum.information);
      });
      sum.information.noalias() += of_actor * of_actor.transpose();
    }
  }
  return mirrored(std::move(sum));
}

}  // namespace ergmpi
