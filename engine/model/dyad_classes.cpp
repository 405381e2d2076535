#include "engine/model/dyad_classes.hpp"

#include <algorithm>
#include <numeric>

namespace ergmpi {

DyadClasses::DyadClasses(Shape shape) : shape_(shape), actors_(shape.actors), class_of_(shape.actors) {
  std::iota(actors_.begin(), actors_.end(), 0);
  if (shape.bipartite()) begin_.push_back(shape.first_mode);
  begin_.push_back(shape.actors);
  index_classes();
}

void DyadClasses::refine(std::span<const double> key) {
  if (count() == shape_.actors) return;
  std::vector<std::uint32_t> begin;
  for (std::uint32_t index = 0; index < count(); ++index) {
    std::stable_sort(actors_.begin() + begin_[index], actors_.begin() + begin_[index + 1],
                     [&](Actor a, Actor b) { return key[a] < key[b]; });
    for (std::uint32_t place = begin_[index]; place < begin_[index + 1]; ++place) {
      if (place == begin_[index] || key[actors_[place]] != key[actors_[place - 1]]) begin.push_back(place);
    }
  }
  begin.push_back(shape_.actors);
  begin_ = std::move(begin);
  index_classes();
}

void DyadClasses::separate_all() {
  std::iota(actors_.begin(), actors_.end(), 0);
  begin_.resize(shape_.actors + 1);
  std::iota(begin_.begin(), begin_.end(), 0);
  index_classes();
}

double DyadClasses::dyads_in(std::uint32_t from, std::uint32_t to) const {
  if (!shape_.directed && from > to) return 0;
  if (shape_.bipartite() && !shape_.can_tie(members(from).front(), members(to).front())) return 0;
  const auto tails = static_cast<double>(members(from).size());
  if (from != to) return tails * static_cast<double>(members(to).size());
  return tails * (tails - 1) / (shape_.directed ? 1 : 2);
}

void DyadClasses::index_classes() {
  for (std::uint32_t index = 0; index < count(); ++index) {
    for (const Actor actor : members(index)) class_of_[actor] = index;
  }
}

}  // namespace ergmpi
