#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/network/dyad.hpp"

// Two stores of shared-partner counts, with one interface. Each row belongs to one actor, because a toggle reads many
// counts of few actors.

namespace ergmpi {

/// Every count. For fewer than 65,536 actors.
class CountMatrix {
 public:
  CountMatrix(std::size_t rows, Actor actors) : actors_(actors), counts_(rows * actors) {}

  /// A function from the other actor to the count.
  [[nodiscard]] auto row(std::size_t index) const {
    return [counts = counts_.data() + (index * actors_)](Actor other) -> std::uint32_t { return counts[other]; };
  }
  void add(std::size_t index, Actor other, int change) {
    std::uint16_t& count = counts_[(index * actors_) + other];
    count = static_cast<std::uint16_t>(count + change);
  }

 private:
  std::size_t actors_;
  std::vector<std::uint16_t> counts_;
};

/// The counts that are not 0, in an open-addressed table for each row.
class CountTables {
 public:
  CountTables(std::size_t rows, Actor /*actors*/) : tables_(rows) {}

  [[nodiscard]] auto row(std::size_t index) const {
    return [&table = tables_[index]](Actor other) {
      return table.slots.empty() ? 0 : table.slots[table.find(other)].count;
    };
  }
  void add(std::size_t index, Actor other, int change) {
    Table& table = tables_[index];
    if (2 * table.used >= table.slots.size()) table.rebuild();
    Slot& slot = table.slots[table.find(other)];
    if (slot.actor != other) ++table.used;
    slot = {other, slot.count + static_cast<std::uint32_t>(change)};
  }

 private:
  static constexpr Actor nobody = ~Actor{0};

  struct Slot {
    Actor actor = nobody;
    std::uint32_t count = 0;
  };

  /// A count that falls to 0 keeps its slot until the table is rebuilt.
  struct Table {
    std::vector<Slot> slots;  ///< a power of two
    std::size_t used = 0;

    /// The actor's slot, or the free one that it would take.
    [[nodiscard]] std::size_t find(Actor actor) const {
      const std::size_t mask = slots.size() - 1;
      std::size_t place = ((actor * 0x9e3779b97f4a7c15) >> 32) & mask;
      while (slots[place].actor != actor && slots[place].actor != nobody) place = (place + 1) & mask;
      return place;
    }

    void rebuild() {
      std::vector<Slot> live = std::move(slots);
      std::erase_if(live, [](Slot slot) { return slot.count == 0; });
      used = live.size();
      slots.assign(std::bit_ceil((3 * used) + 8), Slot{});
      for (const Slot slot : live) slots[find(slot.actor)] = slot;
    }
  };

  std::vector<Table> tables_;
};

}  // namespace ergmpi
