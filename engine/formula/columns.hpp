#pragma once

#include <string>
#include <vector>

#include "engine/formula/attributes.hpp"

namespace ergmpi {

/// Reads the actor table for one attribute argument, and remembers which columns, so that it can say where a fault is.
class ColumnReader {
 public:
  ColumnReader(const Network& network, Mode mode) : network_(network), read_(actors_of(network.shape, mode)) {}

  [[nodiscard]] ActorRange actors() const { return read_; }

  /// Numbers or flags if all the cells that are read are such, else text.
  Value column(const std::string& name);
  /// Evaluates an expression in which names are columns.
  Value compute(const Expression& expression);

  /// These throw an InputError unless the value, which has a row for every actor, is such for the actors that are read.
  void require_complete(const Value& value, const std::string& name) const;
  void require_finite(const Value& value, const std::string& name) const;

 private:
  [[nodiscard]] const Attribute* find(const std::string& name) const;
  /// "Ann (nodes.csv, line 4)"
  [[nodiscard]] std::string locate(Actor actor, const Attribute* attribute) const;
  /// Throws an InputError if a column that was read has a word among its cells.
  void blame_word() const;

  const Network& network_;
  ActorRange read_;
  std::vector<const Attribute*> used_;
};

}  // namespace ergmpi
