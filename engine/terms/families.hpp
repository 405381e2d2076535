#pragma once

#include <string>
#include <vector>

#include "engine/terms/registry.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {

using Declarations = std::vector<TermDeclaration>;

Declarations actor_covariate_terms();
Declarations actor_factor_terms();
Declarations mixing_terms();
Declarations dyad_covariate_terms();
Declarations degree_terms();
Declarations shared_partner_terms();
Declarations pair_terms();
Declarations triangle_terms();
Declarations path_terms();
Declarations triad_terms();
Declarations two_mode_terms();
Declarations neighbourhood_terms();
Declarations operator_terms();
Declarations subgraph_terms();
Declarations sum_terms();
Declarations nonlinear_terms();
Declarations loop_terms();
Declarations layer_terms();
Declarations layer_partner_terms();
Declarations pooling_terms();
Declarations memory_terms();

/// Short ways to declare a parameter. One with no default is required.
namespace takes {

using Type = Parameter::Type;
inline Parameter number(const char* name, const char* fallback = "") { return {name, Type::number, fallback}; }
inline Parameter numbers(const char* name, const char* fallback = "") { return {name, Type::numbers, fallback}; }
inline Parameter flag(const char* name, const char* fallback = "FALSE") { return {name, Type::flag, fallback}; }
inline Parameter text(const char* name, const char* fallback = "") { return {name, Type::text, fallback}; }
inline Parameter attribute(const char* name = "attr", const char* fallback = "") {
  return {name, Type::attribute, fallback};
}
inline Parameter optional_attribute(const char* name = "attr") { return {name, Type::attribute, "NULL"}; }
inline Parameter levels(const char* name = "levels", const char* fallback = "NULL") {
  return {name, Type::levels, fallback};
}
inline Parameter covariate(const char* name) { return {name, Type::covariate, ""}; }
inline Parameter formula(const char* name) { return {name, Type::formula, ""}; }

}  // namespace takes

/// Which ends of a tie a term reads. Siblings such as istar, ostar, b1star and b2star differ in this alone.
struct Ends {
  std::string prefix;  ///< as in "idegree"
  std::string node;    ///< as in "nodeicov"
  bool tail;
  bool head;
  Mode mode;
  Suits suits;
  std::string degree;      ///< for help: "in-degree"
  std::string actors;      ///< for help: "receivers"
  std::string neighbours;  ///< for help: "actor's in-neighbours"
};

inline std::vector<Ends> every_kind_of_ends() {
  return {{"", "node", true, true, Mode::both, Suits::undirected, "degree", "both ends", "actor's neighbours"},
          {"i", "nodei", false, true, Mode::both, Suits::directed, "in-degree", "receivers", "actor's in-neighbours"},
          {"o", "nodeo", true, false, Mode::both, Suits::directed, "out-degree", "senders", "actor's out-neighbours"},
          {"b1", "b1", true, false, Mode::first, Suits::two_mode, "first-mode degree", "first-mode ends",
           "first-mode actor's neighbours"},
          {"b2", "b2", false, true, Mode::second, Suits::two_mode, "second-mode degree", "second-mode ends",
           "second-mode actor's neighbours"}};
}

}  // namespace ergmpi
