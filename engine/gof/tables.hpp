#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace ergmpi {

/// How one goodness-of-fit table is measured and labelled.
struct TableRule {
  std::string name;
  std::string note;
  std::function<std::vector<double>(const Graph&, const TieList&)> measure;  ///< null for the model's own statistics
  std::vector<std::string> bins;   ///< empty for a histogram, whose bins are 0, 1, ...
  bool unreachable_first = false;  ///< a histogram whose entry 0 is shown last, as "Inf"
};

/// The tables that `GofOptions::tables` asks for, as every worker holds them.
class TableRules {
 public:
  struct Recipe {
    Network network;
    std::string tables;

    void serialize(auto& archive) { archive(network, tables); }
  };

  /// Throws an InputError for a table that is unknown or does not suit the network.
  explicit TableRules(const Recipe& recipe);

  [[nodiscard]] std::span<const TableRule> rules() const { return rules_; }
  /// One row for each rule.
  [[nodiscard]] std::vector<std::vector<double>> measure(const TieList& ties) const;

 private:
  /// What one part adds to a table. Networks and waves add up, and each layer has tables of its own.
  struct Share {
    std::uint32_t part;
    std::size_t table;
    decltype(TableRule::measure) measure;
  };

  Shape shape_;
  PartIndex parts_;
  std::vector<TableRule> rules_;
  std::vector<Share> shares_;  ///< by part
};

}  // namespace ergmpi
