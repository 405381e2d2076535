#include "engine/network/graph.hpp"

#include <bit>
#include <limits>
#include <memory>
#include <stdexcept>
#include <sys/mman.h>

namespace ergmpi {
namespace {

std::uint32_t words_per_row(Actor actors) {
  if (actors > Graph::max_actors_with_rows) return 0;
  const std::uint32_t words = (actors + 63) / 64;
  return words <= 8 ? std::bit_ceil(words) : words;
}

/// Grows a vector into huge pages, where it is large enough: chains read at random, and would miss the TLB each time.
template <class Value>
void grow_to(std::vector<Value>& values, std::size_t size) {
  if (size > values.capacity()) {
    std::vector<Value> larger;
    larger.reserve(std::max(size, values.capacity() * 3 / 2));
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{1} << 21;
    void* start = larger.data();
    std::size_t bytes = larger.capacity() * sizeof(Value);
    if (std::align(huge_page, huge_page, start, bytes) != nullptr)
      madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
    larger.assign(values.begin(), values.end());
    values = std::move(larger);
  }
  values.resize(size);
}

}  // namespace

Graph::Graph(Shape shape, std::span<const Dyad> ties)
    : shape_(shape), first_in_list_(shape.directed ? shape.actors : 0), row_words_(words_per_row(shape.actors)) {
  grow_to(lists_, std::size_t{first_in_list_} + shape.actors);
  grow_to(rows_, lists_.size() * row_words_);
  grow_to(ties_, ties.size());
  grow_to(slot_of_, 2 * ties.size());
  for (const Dyad tie : ties) {
    ++lists_[list_of(tie.tail, Side::out)].capacity;
    ++lists_[list_of(tie.head, Side::in)].capacity;
  }
  std::uint32_t slots = 0;
  for (List& list : lists_) {
    list.begin = slots;
    list.capacity += 4;
    slots += list.capacity;
  }
  grow_to(neighbour_, slots + stride);
  grow_to(end_in_, slots);
  for (const Dyad tie : ties) add(tie);
}

void Graph::grow(List& list) {
  const std::size_t begin = end_in_.size();
  list.capacity *= 2;
  if (begin + list.capacity > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("too many ties");
  grow_to(neighbour_, begin + list.capacity + stride);
  grow_to(end_in_, begin + list.capacity);
  for (std::uint32_t k = 0; k < list.size; ++k) {
    neighbour_[begin + k] = neighbour_[list.begin + k];
    place(end_in_[list.begin + k], static_cast<std::uint32_t>(begin + k));
  }
  list.begin = static_cast<std::uint32_t>(begin);
}

void Graph::grow_ties() {
  grow_to(ties_, ties_.size() + (ties_.size() / 2) + 64);
  grow_to(slot_of_, 2 * ties_.size());
}

}  // namespace ergmpi
