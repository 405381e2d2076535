#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/network/dyad.hpp"

namespace ergmpi {

/// A partition of the actors, and so of the dyads: a cell is an ordered pair of classes if the network is directed,
/// and otherwise a pair with the lower class first. Classes never mix modes, and those of the first mode come first.
class DyadClasses {
 public:
  DyadClasses() = default;
  /// One class for each mode.
  explicit DyadClasses(Shape shape);

  /// Splits the classes so that the members of each agree in `key`, which has a value for every actor.
  void refine(std::span<const double> key);
  /// Gives every actor a class of its own.
  void separate_all();

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(begin_.size() - 1); }
  [[nodiscard]] std::uint32_t class_of(Actor actor) const { return class_of_[actor]; }
  void prefetch_class_of(Actor actor) const { __builtin_prefetch(&class_of_[actor]); }
  /// Class after class.
  [[nodiscard]] std::span<const Actor> actors() const { return actors_; }
  /// In rising order.
  [[nodiscard]] std::span<const Actor> members(std::uint32_t index) const {
    return {actors_.data() + begin_[index], begin_[index + 1] - begin_[index]};
  }

  /// How many dyads the cell holds; 0 if the pair of classes is not a cell.
  [[nodiscard]] double dyads_in(std::uint32_t from, std::uint32_t to) const;
  /// One of the dyads of a cell that has some, in canonical order.
  [[nodiscard]] Dyad example(std::uint32_t from, std::uint32_t to) const {
    return shape_.dyad(members(from).front(), members(to).back());
  }

 private:
  void index_classes();

  Shape shape_;
  std::vector<Actor> actors_;
  std::vector<std::uint32_t> begin_{0};
  std::vector<std::uint32_t> class_of_;
};

}  // namespace ergmpi
