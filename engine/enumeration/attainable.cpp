#include "engine/enumeration/attainable.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/model/model.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

std::vector<double> Attainable::log_masses(std::span<const double> weights) const {
  std::vector<double> masses(size());
  std::vector<double> favour(size());
  for (std::size_t index = 0; index < size(); ++index) {
    masses[index] = std::log(counts[index]);
    for (std::size_t k = 0; k < weights.size(); ++k) {
      (std::abs(weights[k]) == overwhelming ? favour : masses)[index] += weights[k] * row(index)[k];
    }
  }
  const double most = std::ranges::max(favour);
  for (std::size_t index = 0; index < size(); ++index) {
    if (favour[index] < most - 1 - (1e-10 * std::abs(most))) masses[index] = -HUGE_VAL;
  }
  return masses;
}

AttainableTally::AttainableTally(const std::vector<double>& scales) {
  table_.width = scales.size();
  for (const double scale : scales) grain_.push_back(0x1p30 / scale);
}

std::uint32_t& AttainableTally::slot_for(std::span<const double> row) {
  const auto key = [&](std::span<const double> values, std::size_t k) { return std::llrint(values[k] * grain_[k]); };
  std::uint64_t hash = 0;
  for (std::size_t k = 0; k < row.size(); ++k) hash = std::rotl(hash * 0x9e3779b97f4a7c15, 29) + key(row, k);
  for (std::size_t place = Seed::scramble(hash);; ++place) {
    std::uint32_t& slot = slots_[place & (slots_.size() - 1)];
    if (slot == vacant) return slot;
    std::size_t alike = 0;
    while (alike < row.size() && key(table_.row(slot), alike) == key(row, alike)) ++alike;
    if (alike == row.size()) return slot;
  }
}

std::uint32_t AttainableTally::add(std::span<const double> row, double count) {
  if (slots_.size() <= 2 * table_.size()) {
    if (table_.size() >= 1 << 20) {
      require_memory(64.0 * static_cast<double>(table_.values.size()), "A table of so many distinct statistics");
    }
    slots_.assign(std::max<std::size_t>(2 * slots_.size(), 1024), vacant);
    for (std::uint32_t number = 0; number < table_.size(); ++number) slot_for(table_.row(number)) = number;
  }
  std::uint32_t& slot = slot_for(row);
  if (slot == vacant) {
    slot = static_cast<std::uint32_t>(table_.size());
    table_.values.insert(table_.values.end(), row.begin(), row.end());
    table_.counts.push_back(0);
  }
  table_.counts[slot] += count;
  return slot;
}

Attainable AttainableTally::finish() && {
  for (std::size_t index = 0; index < table_.values.size(); ++index) {
    double& value = table_.values[index];
    const double whole = std::round(value) + 0.0;  // never -0
    if (std::abs(value - whole) * grain_[index % table_.width] < 0x1p-9) value = whole;
  }
  return std::move(table_);
}

}  // namespace ergmpi
