#include "engine/network/graph.hpp"

#include <bit>
#include <limits>
#include <stdexcept>

namespace ergmpi {
namespace {

std::uint32_t words_per_row(Actor actors) {
  if (actors > Graph::max_actors_with_rows) return 0;
  const std::uint32_t words = (actors + 63) / 64;
  return words <= 8 ? std::bit_ceil(words) : words;
}

}  // namespace

Graph::Graph(Shape shape, std::span<const Dyad> ties)
    : shape_(shape),
      first_in_list_(shape.directed ? shape.actors : 0),
      row_words_(words_per_row(shape.actors)),
      lists_(first_in_list_ + shape.actors),
      rows_(lists_.size() * row_words_) {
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
  neighbour_.resize(slots + stride);
  end_in_.resize(slots);
  for (const Dyad tie : ties) add(tie);
}

void Graph::grow(List& list) {
  const std::size_t begin = end_in_.size();
  list.capacity *= 2;
  if (begin + list.capacity > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("too many ties");
  neighbour_.resize(begin + list.capacity + stride);
  end_in_.resize(begin + list.capacity);
  for (std::uint32_t k = 0; k < list.size; ++k) {
    neighbour_[begin + k] = neighbour_[list.begin + k];
    place(end_in_[list.begin + k], static_cast<std::uint32_t>(begin + k));
  }
  list.begin = static_cast<std::uint32_t>(begin);
}

void Graph::grow_ties() {
  ties_.resize(ties_.size() + (ties_.size() / 2) + 64);
  slot_of_.resize(2 * ties_.size());
}

}  // namespace ergmpi
