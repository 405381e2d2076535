#include "engine/model/row_set.hpp"

#include <algorithm>
#include <bit>

#include "engine/support/random.hpp"

namespace ergmpi {

std::uint32_t& RowSet::slot_for(RowView row) {
  std::uint64_t hash = 0;
  for (const SparseEntry& entry : row) {
    hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(entry.value)) * 0x9e3779b97f4a7c15, 29) + entry.index;
  }
  for (std::size_t place = Seed::scramble(hash);; ++place) {
    std::uint32_t& slot = slots_[place & (slots_.size() - 1)];
    if (slot == vacant || std::ranges::equal((*this)[slot], row)) return slot;
  }
}

std::uint32_t RowSet::intern(RowView row) {
  if (slots_.size() <= std::size_t{2} * size()) {
    slots_.assign(std::bit_ceil((std::size_t{4} * size()) + 16), vacant);
    for (std::uint32_t number = 0; number < size(); ++number) slot_for((*this)[number]) = number;
  }
  std::uint32_t& slot = slot_for(row);
  if (slot == vacant) {
    slot = size();
    append(row);
  }
  return slot;
}

void RowSet::append(RowView row) {
  entries_.insert(entries_.end(), row.begin(), row.end());
  begin_.push_back(entries_.size());
}

}  // namespace ergmpi
