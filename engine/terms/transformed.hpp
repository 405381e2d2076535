#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/terms/term.hpp"

namespace ergmpi {

/// One statistic, by its place, from all those of the inner terms.
using Transform = std::function<double(std::span<const double> inner, std::size_t statistic)>;

/// A term whose statistics are functions of other terms', so that every dyad depends on the whole network.
/// Its tracker throws an InputError if one of them is ever not finite.
Term transformed(std::vector<std::string> names, std::vector<Term> inner, Transform transform);

}  // namespace ergmpi
