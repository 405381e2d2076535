#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/formula/attributes.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// Adds a term's change statistics to a sparse row in any order, and keeps them sorted and merged.
class RowWriter {
 public:
  RowWriter(SparseRow& row, std::uint32_t first) : row_(row), begin_(row.size()), first_(first) {}

  /// Ignores a zero, and the statistic `Factor::none`.
  void operator()(std::size_t statistic, double value) const {
    if (statistic == Factor::none || value == 0) return;
    const std::uint32_t index = first_ + static_cast<std::uint32_t>(statistic);
    if (row_.size() == begin_ || row_.back().index < index) [[likely]] {
      row_.emplace_back(index, value);  // copying a finished entry would stall on its two halves
    } else {
      merge(index, value);
    }
  }

 private:
  void merge(std::uint32_t index, double value) const {
    std::size_t place = row_.size();
    while (place > begin_ && row_[place - 1].index >= index) --place;
    const auto entry = row_.begin() + static_cast<std::ptrdiff_t>(place);
    if (entry->index != index) {
      row_.insert(entry, {index, value});
    } else {
      entry->value += value;
      if (entry->value == 0) row_.erase(entry);
    }
  }

  SparseRow& row_;
  std::size_t begin_;
  std::uint32_t first_;
};

/// A dyad-independent term whose `rule(dyad, add)` calls `add(statistic, value)` for each change statistic.
template <class Rule>
Term independent_term(std::vector<std::string> names, std::vector<std::vector<double>> actor_keys, Rule rule) {
  struct Weights final : DyadWeights {
    explicit Weights(Rule given) : apply(std::move(given)) {}
    void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override { apply(dyad, RowWriter(row, first)); }
    Rule apply;
  };
  Term term;
  term.names = std::move(names);
  term.actor_keys = std::move(actor_keys);
  term.weights = std::make_shared<const Weights>(std::move(rule));
  return term;
}

/// Dyad-independent terms as one, with their statistics in a row.
Term joined(const std::vector<Term>& terms);

/// Adds what `part` reads, and its notes and warnings, to a term that is made from it.
void inherit(Term& whole, const Term& part);

}  // namespace ergmpi
