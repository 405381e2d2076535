// Dyad-independent terms of the levels of both ends.

#include <cmath>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/formula/levels.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

/// With `both_ways`, a tie counts once with each end as the row.
template <class Name>
Term count_cells(TermCall& call, const Mixing& mixing, bool both_ways, Name name_of) {
  require_statistics(mixing.groups().size());
  std::vector<std::string> names;
  for (const Mixing::Group& group : mixing.groups()) names.push_back(name_of(group));
  std::vector<std::string> baseline;
  for (const Mixing::Group& cell : mixing.left_out()) baseline.push_back(name_of(cell));
  if (!baseline.empty()) call.notes.push_back("The baseline is " + list_names(baseline) + ".");
  return independent_term(names, {key_of(mixing.rows()), key_of(mixing.columns())},
                          [mixing, both_ways](Dyad dyad, RowWriter add) {
                            add(mixing.group_of(dyad), 1);
                            if (both_ways) add(mixing.group_of(dyad.reversed()), 1);
                          });
}

Term node_mixing(TermCall& call) {
  const bool two_mode = call.shape.bipartite();
  if (two_mode ? call.has("levels") : call.has("b1levels") || call.has("b2levels")) {
    call.warnings.emplace_back(
        "'levels' serves one-mode networks, and 'b1levels' and 'b2levels' two-mode ones. The "
        "other kind is ignored.");
  }
  const auto side = [&](Mode mode, std::string_view own_levels) {
    return keep_levels(read_factor(call.expression("attr"), call.network, mode),
                       call.expression(two_mode ? own_levels : "levels"));
  };
  const Mixing mixing(side(Mode::first, "b1levels"), side(Mode::second, "b2levels"),
                      suits(Suits::undirected_one_mode, call.shape), call.levels("levels2"));
  return count_cells(call, mixing, false, [&](const Mixing::Group& group) {
    const std::string cell = mixing.rows().levels[group.row] + "." + mixing.columns().levels[group.column];
    return "mix." + mixing.rows().name + "." + (group.name.empty() ? cell : group.name);
  });
}

/// One side of a formula with two; else all of it.
const Expression& side_of(const Expression& formula, Mode mode) {
  const bool two_sided = formula.is_operation("~") && formula.operands.size() == 2;
  return two_sided ? formula.operands[mode == Mode::first ? 0 : 1] : formula;
}

/// A dot stands for the margin: one level that everyone has.
Factor mixing_side(const TermCall& call, Mode mode) {
  const Expression& attribute = side_of(call.expression("attrs"), mode);
  if (attribute.is_name(".")) return {"", {"."}, std::vector<std::uint32_t>(call.shape.actors)};
  return keep_levels(read_factor(attribute, call.network, mode), side_of(call.expression("levels"), mode));
}

Term mixing_matrix(TermCall& call) {
  const Factor rows = mixing_side(call, Mode::first);
  const Factor columns = mixing_side(call, Mode::second);
  const bool unordered = suits(Suits::undirected_one_mode, call.shape);
  const bool symmetric = unordered && rows.name == columns.name && rows.levels == columns.levels;
  const auto label = [](const Factor& side, std::size_t level) {
    return (side.name.empty() ? "" : side.name + "=") + side.levels[level];
  };
  return count_cells(call, Mixing(rows, columns, symmetric, call.expression("levels2")), unordered && !symmetric,
                     [&](const Mixing::Group& group) {
                       if (!group.name.empty()) return "mm[" + group.name + "]";
                       return "mm[" + label(rows, group.row) + "," + label(columns, group.column) + "]";
                     });
}

Term cell_covariate(TermCall& call) {
  const Factor rows = read_factor(call.expression("attr"), call.network, Mode::first);
  const Factor columns = read_factor(call.expression("attr"), call.network, Mode::second);
  const Value matrix = evaluate(call.expression("mat"));
  const std::size_t height = rows.levels.size();
  if (matrix.columns != columns.levels.size() || matrix.as_numbers().size() != height * matrix.columns) {
    throw InputError(fmt::format("'mat' must be a matrix of {} rows and {} columns.", height, columns.levels.size()));
  }
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    if (!std::isfinite(matrix.numbers[k])) throw InputError("'mat' must be finite.");
    if (suits(Suits::undirected_one_mode, call.shape) &&
        matrix.numbers[k] != matrix.numbers[(k % height * height) + (k / height)]) {
      throw InputError("'mat' must be symmetric in an undirected network.");
    }
  }
  return independent_term(
      {"attrcov." + rows.name}, {key_of(rows), key_of(columns)},
      [row = rows.codes, column = columns.codes, cells = matrix.numbers, height](Dyad dyad, RowWriter add) {
        add(0, cells[(column[dyad.head] * height) + row[dyad.tail]]);
      });
}

}  // namespace

Declarations mixing_terms() {
  using namespace takes;
  return {
      {"nodemix",
       {},
       {attribute(), levels("base"), levels("b1levels"), levels("b2levels"), levels(), levels("levels2", "-1")},
       Suits::any,
       Dependence::none,
       "Ties for each pair of levels but the first.",
       node_mixing},
      {"mm",
       {},
       {attribute("attrs"), levels(), levels("levels2", "-1")},
       Suits::any,
       Dependence::none,
       "Cells of the mixing matrix of one attribute or of two (a~b), or its margins (a~.).",
       mixing_matrix},
      {"attrcov",
       {},
       {attribute(), levels("mat", "")},
       Suits::any,
       Dependence::none,
       "A matrix's value for the levels of a tie's ends, summed over ties.",
       cell_covariate},
  };
}

}  // namespace ergmpi
