#pragma once

#include "engine/terms/families.hpp"
#include "engine/valued_terms/valued_term.hpp"

namespace ergmpi {

/// The terms of counts, and those of a GERGM. Both extend some of the terms of `binary` ties.
Declarations count_terms(std::span<const TermDeclaration> binary);
Declarations gergm_terms(std::span<const TermDeclaration> binary);

/// The binary terms that weigh dyads, in their sum and nonzero forms, and the operators that only rename or repeat.
Declarations inherited_terms(std::span<const TermDeclaration> binary);
Declarations value_terms();
Declarations valued_dependent_terms();
Declarations binarising_terms();

/// Σ over the actors' pairs of ties at these ends of the product of their values, times `scale`. With `roots`, of their
/// square roots. If `centred`, less the squared total over the number of dyads.
struct StarProducts {
  bool tail = true;
  bool head = true;
  double scale = 1;
  bool roots = false;
  bool centred = false;
};
Term star_products(std::string name, StarProducts kind);

}  // namespace ergmpi
