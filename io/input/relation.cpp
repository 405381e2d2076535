#include "io/input/relation.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace ergmpi::input {

std::string Relation::where(std::size_t pair) const { return fmt::format("{}, line {}", source, pairs[pair].line); }

Label first_uncovered(const Relation& matrix, std::size_t labels) {
  std::vector<bool> covered(labels);
  for (const std::vector<Label>& axis : matrix.axes) {
    for (const Label label : axis) {
      if (label != Labels::absent) covered[label] = true;
    }
  }
  const auto found = std::find(covered.begin(), covered.end(), false);
  return found == covered.end() ? Labels::absent : static_cast<Label>(found - covered.begin());
}

std::vector<std::vector<std::uint32_t>> group_by(const std::vector<Label>& keys, std::size_t count) {
  std::vector<std::vector<std::uint32_t>> groups(count);
  for (std::uint32_t place = 0; place < keys.size(); ++place) {
    if (keys[place] < count) groups[keys[place]].push_back(place);
  }
  return groups;
}

}  // namespace ergmpi::input
