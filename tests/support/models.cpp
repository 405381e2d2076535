#include "tests/support/networks.hpp"

namespace ergmpi::testing {

Shared<Model> model_of(Network network, std::string formula, std::string constraints) {
  return Team().share<Model>(ModelSpec{std::move(network), std::move(formula), std::move(constraints)});
}

}  // namespace ergmpi::testing
