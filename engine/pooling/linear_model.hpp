#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/formula/expression.hpp"
#include "engine/network/network.hpp"

namespace ergmpi {

struct Regressor {
  std::string name;  ///< as R's lm() names it, but "1" for the intercept
  std::vector<double> values;
};

/// R's model matrix, with treatment contrasts.
struct ModelMatrix {
  std::vector<Regressor> columns;
  std::vector<Regressor> offsets;
};

/// For a formula of the table's attributes with +, -, :, *, 0 and offset(). Only the `rows` are read; the others are 0.
ModelMatrix model_matrix(const Expression& formula, const Network& table, std::span<const std::uint32_t> rows);

/// One number for each of those rows, likewise.
Regressor numeric_regressor(const Expression& expression, const Network& table, std::span<const std::uint32_t> rows);

}  // namespace ergmpi
