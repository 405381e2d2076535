#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formula/arguments.hpp"
#include "engine/formula/attributes.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// A term as the formula writes it, and the network that it is for.
class TermCall : public Arguments {
 public:
  TermCall(const Expression& call, std::span<const Parameter> parameters, const Network& of)
      : Arguments(call, parameters), network(of), shape(of.shape) {}

  /// The attribute with the levels that `levels`, `base` or `keep` chooses.
  [[nodiscard]] Factor factor(std::string_view name, Mode mode = Mode::both) const;
  /// Likewise, with a note of the levels left out, which are the baseline.
  Factor factor_with_baseline(std::string_view name, Mode mode = Mode::both);
  /// For counting within groups. As in statnet, the levels that are not chosen form one group.
  [[nodiscard]] Factor groups(std::string_view name) const;

  /// Whole numbers of at least `least`. As in statnet a fraction is dropped, but with a warning that ends in `advice`.
  std::vector<std::uint32_t> counts(std::string_view name, std::uint32_t least, std::string_view advice = "");
  /// `before`, each of the argument's numbers as written, and `after`.
  [[nodiscard]] std::vector<std::string> numbered(const std::string& before, std::string_view name,
                                                  const std::string& after = "") const;

  const Network& network;
  const Shape& shape;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

/// Throws an InputError if a model may not have so many statistics.
void require_statistics(std::size_t count);

std::vector<std::string> prefixed(const std::string& prefix, const std::vector<std::string>& names);

/// The factor as one of a term's `actor_keys`.
std::vector<double> key_of(const Factor& factor);

/// The terms of a formula that is already parsed, such as the one inside an operator.
std::vector<Term> build_terms(const Expression& formula, const Network& network);

}  // namespace ergmpi
