#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/network/dyad.hpp"

namespace ergmpi {

/// Which of an actor's neighbours: the heads of its ties, or the tails. An undirected graph has one list for both.
enum class Side : std::uint8_t { out, in };

constexpr Side opposite(Side side) { return side == Side::out ? Side::in : Side::out; }

/// The ties of a changing graph. Adding a tie and removing one by index take constant time, and memory grows with
/// actors and ties. Graphs of up to `max_actors_with_rows` also keep their adjacency matrix as rows of bits.
class Graph {
 public:
  static constexpr Actor max_actors_with_rows = 8192;

  explicit Graph(Shape shape, std::span<const Dyad> ties = {});

  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// In order of addition, except that a removal moves the last tie into the gap.
  [[nodiscard]] std::span<const Dyad> ties() const { return {ties_.data(), tie_count_}; }
  [[nodiscard]] std::uint32_t tie_count() const { return tie_count_; }

  /// In no particular order. Valid until the graph changes.
  [[nodiscard]] std::span<const Actor> neighbours(Actor actor, Side side = Side::out) const {
    const List& list = lists_[list_of(actor, side)];
    return {neighbour_.data() + list.begin, list.size};
  }
  [[nodiscard]] std::uint32_t degree(Actor actor, Side side = Side::out) const {
    return lists_[list_of(actor, side)].size;
  }

  /// Takes an undirected dyad in either order. Without rows it scans the shorter list.
  [[nodiscard]] bool has(Dyad dyad) const {
    if (row_words_ == 0) return index_of(dyad) != absent;
    return ((row(dyad.tail)[dyad.head / 64] >> (dyad.head % 64)) & 1) != 0;
  }

  /// 1, 2, 4 or 8 up to 512 actors, so that kernels can unroll; 0 if there are no rows.
  [[nodiscard]] std::uint32_t row_words() const { return row_words_; }
  [[nodiscard]] const std::uint64_t* row(Actor actor, Side side = Side::out) const {
    return rows_.data() + (std::size_t{list_of(actor, side)} * row_words_);
  }

  static constexpr std::uint32_t absent = ~std::uint32_t{0};
  /// The dyad's place in `ties()`, or `absent`.
  [[nodiscard]] std::uint32_t index_of(Dyad dyad) const {
    const List& out = lists_[list_of(dyad.tail, Side::out)];
    const List& in = lists_[list_of(dyad.head, Side::in)];
    const bool from_tail = out.size <= std::max(in.size, stride);
    const List& list = from_tail ? out : in;
    const Actor wanted = from_tail ? dyad.head : dyad.tail;
    // Whole strides, even past the list's end: a loop that stops at the match would mispredict.
    for (std::uint32_t start = 0; start < list.size; start += stride) {
      const Actor* slots = neighbour_.data() + list.begin + start;
      std::uint32_t matches = 0;
      for (std::uint32_t k = 0; k < stride; ++k) matches |= -static_cast<std::uint32_t>(slots[k] == wanted) & bits[k];
      if (matches == 0) continue;
      const std::uint32_t place = start + static_cast<std::uint32_t>(std::countr_zero(matches));
      return place < list.size ? end_in_[list.begin + place] / 2 : absent;
    }
    return absent;
  }

  /// Hints that bring memory into the cache. `prefetch_list` reads what `prefetch_actor` brings.
  void prefetch_actor(Actor actor, Side side) const { __builtin_prefetch(&lists_[list_of(actor, side)]); }
  void prefetch_list(Actor actor, Side side) const {
    const List& list = lists_[list_of(actor, side)];
    for (const std::uint32_t slot : {list.begin, list.begin + list.size}) {
      __builtin_prefetch(neighbour_.data() + slot);
      __builtin_prefetch(end_in_.data() + slot);
    }
  }
  void prefetch_tie(std::uint32_t index) const {
    __builtin_prefetch(&ties_[index]);
    __builtin_prefetch(&slot_of_[2 * std::size_t{index}]);
  }

  /// The dyad must be canonical and absent.
  void add(Dyad dyad) {
    if (tie_count_ == ties_.size()) [[unlikely]] {
      grow_ties();
    }
    const std::uint32_t index = tie_count_++;
    ties_[index] = dyad;
    link(list_of(dyad.tail, Side::out), dyad.head, 2 * index);
    link(list_of(dyad.head, Side::in), dyad.tail, (2 * index) + 1);
  }

  void remove_at(std::uint32_t index) {
    const Dyad dyad = ties_[index];
    const std::uint32_t end = 2 * index;
    unlink(list_of(dyad.tail, Side::out), dyad.head, end);
    unlink(list_of(dyad.head, Side::in), dyad.tail, end + 1);
    const std::uint32_t last = --tie_count_;
    if (index == last) return;
    ties_[index] = ties_[last];
    const std::uint32_t last_end = 2 * last;
    place(end, slot_of_[last_end]);
    place(end + 1, slot_of_[last_end + 1]);
  }

  /// The dyad must be present.
  void remove(Dyad dyad) { remove_at(index_of(dyad)); }
  void toggle(Dyad dyad, bool tied) { tied ? remove(dyad) : add(dyad); }

 private:
  static constexpr std::uint32_t stride = 16;  ///< the pool ends in that many spare slots
  static constexpr std::array<std::uint32_t, stride> bits{1,   2,   4,    8,    16,   32,   64,    128,
                                                          256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

  /// A stretch of the pool of slots. Tie t has two ends, 2t in its tail's list and 2t + 1 in its head's.
  struct List {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
  };

  [[nodiscard]] std::uint32_t list_of(Actor actor, Side side) const {
    return side == Side::out ? actor : actor + first_in_list_;
  }
  void place(std::uint32_t end, std::uint32_t slot) {
    slot_of_[end] = slot;
    end_in_[slot] = end;
  }
  void flip_bit(std::uint32_t list, Actor other) {
    if (row_words_ != 0) rows_[(std::size_t{list} * row_words_) + (other / 64)] ^= std::uint64_t{1} << (other % 64);
  }
  void link(std::uint32_t index, Actor other, std::uint32_t end) {
    List& list = lists_[index];
    if (list.size == list.capacity) [[unlikely]] {
      grow(list);
    }
    const std::uint32_t slot = list.begin + list.size++;
    neighbour_[slot] = other;
    place(end, slot);
    flip_bit(index, other);
  }
  void unlink(std::uint32_t index, Actor other, std::uint32_t end) {
    List& list = lists_[index];
    const std::uint32_t last = list.begin + --list.size;
    const std::uint32_t gap = slot_of_[end];
    neighbour_[gap] = neighbour_[last];
    place(end_in_[last], gap);
    flip_bit(index, other);
  }
  void grow(List& list);
  void grow_ties();

  Shape shape_;
  std::uint32_t first_in_list_;
  std::uint32_t row_words_;
  std::uint32_t tie_count_ = 0;
  std::vector<Dyad> ties_;
  std::vector<std::uint32_t> slot_of_;  ///< by end
  std::vector<List> lists_;
  std::vector<Actor> neighbour_;       ///< by slot
  std::vector<std::uint32_t> end_in_;  ///< by slot
  std::vector<std::uint64_t> rows_;
};

}  // namespace ergmpi
