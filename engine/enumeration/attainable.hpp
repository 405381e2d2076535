#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ergmpi {

/// The distinct values that a model's statistics take over its sample space, and how many networks have each.
struct Attainable {
  std::size_t width = 0;       ///< a row has the statistics, and last the number of ties
  std::vector<double> values;  ///< row after row
  std::vector<double> counts;

  [[nodiscard]] std::size_t size() const { return counts.size(); }
  [[nodiscard]] std::span<const double> row(std::size_t index) const { return {&values[index * width], width}; }

  /// The logarithm of each row's count, plus its statistics times their `weights`. Where some weights are overwhelming,
  /// the rows that they favour most share all the mass, and the others get minus infinity.
  [[nodiscard]] std::vector<double> log_masses(std::span<const double> weights) const;

  void serialize(auto& archive) { archive(width, values, counts); }
};

/// Gathers rows, taking those that differ only by rounding as one.
class AttainableTally {
 public:
  /// The rough size of each column's values.
  explicit AttainableTally(const std::vector<double>& scales);

  /// Returns the row's number, in order of first sight.
  std::uint32_t add(std::span<const double> row, double count);
  [[nodiscard]] Attainable finish() &&;

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  std::uint32_t& slot_for(std::span<const double> row);

  std::vector<double> grain_;  ///< of each column: how many distinct values fit in one unit
  Attainable table_;
  std::vector<std::uint32_t> slots_;  ///< open addressing
};

}  // namespace ergmpi
