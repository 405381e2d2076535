#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

struct NamedFormula {
  std::string name;  ///< empty if it was given none
  std::string formula;

  bool operator==(const NamedFormula&) const = default;
};

/// One formula to a line, optionally after `NAME =` or `NAME <-`. As in R, # starts a comment, and a formula goes on
/// while a bracket is open or its line ends in an operator.
std::vector<NamedFormula> parse_model_list(std::string_view text);

/// Names the unnamed 1, 2, ... by their place. Throws an InputError if two then share a name.
void name_by_position(std::vector<NamedFormula>& formulas);

}  // namespace ergmpi
