#include "engine/valued_terms/valued_term.hpp"

#include <utility>

namespace ergmpi {

Term in_form(Term binary, ValueForm form) {
  binary.valued = std::make_shared<const ValuedRule>(ValuedRule{std::vector(binary.names.size(), form), {}});
  return binary;
}

Term tracked_term(std::string name, decltype(ValuedRule::track) track) {
  Term term;
  term.names = {std::move(name)};
  term.dependence = Dependence::general;
  term.lowest = {0};
  term.valued = std::make_shared<const ValuedRule>(ValuedRule{{}, std::move(track)});
  return term;
}

}  // namespace ergmpi
