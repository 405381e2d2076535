#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formula/arguments.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

class TermCall;
struct Network;

/// The networks that a term suits. A two-mode network is undirected.
enum class Suits : std::uint8_t {
  any,
  directed,
  undirected,
  two_mode,
  one_mode,
  undirected_one_mode,
  layers,  ///< this and those below suit no single network
  pooled,
  waves
};

/// All that is known of a term before it meets a network.
struct TermDeclaration {
  std::string name;
  std::vector<std::string> aliases;
  std::vector<Parameter> parameters;
  Suits suits;
  Dependence dependence;  ///< the strongest that it can have
  std::string help;

  std::function<Term(TermCall&)> make;
  /// In place of `make`, for an operator that gives a term for each one inside it.
  std::function<std::vector<Term>(TermCall&)> expand = nullptr;
};

/// Each kind has terms of its own, since a name such as mutual means something else for each.
enum class TieKind : std::uint8_t { binary, counts, gergm };

TieKind tie_kind(const Network& network);

/// Every term for that kind of ties, in dictionary order.
std::span<const TermDeclaration> term_registry(TieKind ties = TieKind::binary);

/// By name or alias. Throws an InputError that says whether statnet has the term, or else suggests the nearest.
const TermDeclaration& find_term(std::string_view name, TieKind ties = TieKind::binary);

bool suits(Suits networks, const Shape& shape);

/// "directed", "two-mode", ...
std::string_view describe(Suits networks);
/// "independent", "pair" or "dependent"
std::string_view describe(Dependence dependence);

}  // namespace ergmpi
