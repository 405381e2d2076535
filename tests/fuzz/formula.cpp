// A libFuzzer target for the formula parser and the terms. An input is a byte that picks the kind of network, then a
// formula. It must give an InputError, or terms whose statistics do not depend on the order in which ties arrive.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "engine/support/error.hpp"
#include "engine/terms/build.hpp"
#include "tests/engine/terms/tracked.hpp"

namespace ergmpi::testing {
namespace {

bool is_sound(const Term& term, const Network& network) {
  const std::size_t size = term.names.size();
  const auto fits = [&](const auto& values) { return values.empty() || values.size() == size; };
  const auto is_key = [&](const std::vector<double>& key) {
    return key.size() == network.shape.actors && std::ranges::none_of(key, [](double x) { return std::isnan(x); });
  };
  if (size == 0 || (term.weights != nullptr) != (term.dependence == Dependence::none) || !fits(term.on_empty_graph) ||
      !fits(term.lowest) || !fits(term.highest) || !fits(term.offset) ||
      !std::ranges::all_of(term.actor_keys, is_key)) {
    return false;
  }
  const std::vector<Dyad> backwards(network.ties.rbegin(), network.ties.rend());
  const std::vector<double> first = tracked_statistics(term, network.shape, network.ties, coefficients_for(term));
  const std::vector<double> second = tracked_statistics(term, network.shape, backwards, coefficients_for(term));
  const bool rounds_coarsely = term.text.find("Log") != std::string::npos ||
                               term.text.find("Prod") != std::string::npos ||
                               std::ranges::any_of(first, [](double x) { return !(std::abs(x) < 1e6); });
  return rounds_coarsely || alike(first, second);
}

}  // namespace
}  // namespace ergmpi::testing

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {  // NOLINT(*-naming)
  using namespace ergmpi;
  static const std::array networks{testing::example_network({7}, 0.5, 1), testing::example_network({6, true}, 0.5, 2),
                                   testing::example_network({8, false, 4}, 0.5, 3)};
  if (size < 1) return 0;
  const Network& network = networks[static_cast<unsigned char>(data[0]) % networks.size()];
  try {
    for (const Term& term : build_terms({data + 1, size - 1}, network)) {
      if (!testing::is_sound(term, network)) std::abort();
    }
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
