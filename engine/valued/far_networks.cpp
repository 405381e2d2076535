#include "engine/valued/far_networks.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/valued/guides.hpp"

namespace ergmpi {
namespace {

constexpr double vast_count = 1e30;

/// The log-density of the network with a vast count on each of these dyads, and each statistic's part in it.
struct Ray {
  std::vector<Dyad> dyads;
  double log_density = 0;
  std::vector<double> pulls;

  /// The state is empty before and after.
  Ray(ValuedState& state, std::vector<Dyad> along) : dyads(std::move(along)), pulls(state.model().size()) {
    std::erase_if(
        dyads, [&](Dyad dyad) { return !state.model().shape().can_tie(dyad.tail, dyad.head) || !state.is_free(dyad); });
    std::ranges::sort(dyads);
    dyads.erase(std::unique(dyads.begin(), dyads.end()), dyads.end());
    for (const Dyad dyad : dyads) {
      log_density += state.weigh(dyad, 0, vast_count);
      state.for_each_change([&](std::uint32_t index, double step) { pulls[index] += state.weights()[index] * step; });
      state.commit();
    }
    for (const Dyad dyad : dyads) state.change(dyad, 0);
  }

  [[nodiscard]] bool escapes() const { return !dyads.empty() && log_density > -overwhelming / 1e3; }
};

/// A star on the dyad's tail, or a clique, among its ends and the first actors.
std::vector<Dyad> pattern_around(const Shape& shape, Dyad dyad, Actor others, bool star) {
  std::vector<Actor> actors{dyad.tail, dyad.head};
  for (Actor k = 0; k < std::min(others, shape.actors); ++k)
    actors.push_back(k % 2 == 0 ? k / 2 : shape.actors - 1 - (k / 2));
  std::vector<Dyad> dyads;
  for (const Actor a : std::span(actors).first(star ? 1 : actors.size())) {
    for (const Actor b : actors) dyads.insert(dyads.end(), {shape.dyad(a, b), shape.dyad(b, a)});
  }
  return dyads;
}

std::string explain(const ValuedState& state, const Ray& ray) {
  const Model& model = state.model();
  const auto worst = static_cast<std::size_t>(std::ranges::max_element(ray.pulls) - ray.pulls.begin());
  const std::string text = fmt::format(
      "The model's normaliser is infinite, so it is no distribution: with --reference {}, networks do not become less "
      "likely as {} without end. ",
      state.rules().reference.name(), ray.dyads.size() == 1 ? "one count grows" : "a few counts grow together");
  if (ray.pulls[worst] <= 0) return text + "It needs the term sum, with a negative coefficient.";
  const bool outgrows_poisson = ray.pulls[worst] > 50 * vast_count * static_cast<double>(ray.dyads.size());
  return text + fmt::format("The term to blame is {}, at a coefficient of {:.4g}. {}", model.term_of(worst).text,
                            state.target().coefficients[worst],
                            outgrows_poisson
                                ? R"(Use one that grows no faster than the counts, such as sum(pow=0.5), )"
                                  R"(mutual("geometric") or transform="sqrt", or a reference with an upper limit.)"
                                : "Lower it, or use --reference Poisson.");
}

}  // namespace

std::string infinite_normaliser(const Model& model, const Target& target) {
  if (model.from_structure<ValuedModel>().reference.bounded()) return {};
  ValuedState state(model, target, {});
  const auto& table = model.from_structure<DyadTable>();
  std::vector<bool> tried(table.kind_count());
  std::optional<Ray> likeliest;
  for (const DyadTable::Cell& cell : table.cells()) {
    if (tried[cell.kind]) continue;
    const Dyad dyad = table.classes().example(cell.from, cell.to);
    const Ray ray(state, {dyad});
    if (ray.escapes()) return explain(state, ray);
    tried[cell.kind] = !ray.dyads.empty();
    if (tried[cell.kind] && (!likeliest || ray.log_density > likeliest->log_density)) likeliest = ray;
    if (model.dependence() == Dependence::none || !model.shape().directed) continue;
    if (const Ray pair(state, {dyad, dyad.reversed()}); pair.escapes()) return explain(state, pair);
  }
  if (!likeliest || model.dependence() != Dependence::general) return {};
  for (const auto& [others, star] : {std::pair(2U, true), {256U, true}, {2U, false}, {30U, false}}) {
    ValuedState fresh(model, target, {});  // sums of vast counts do not return to exactly 0
    const Ray ray(fresh, pattern_around(model.shape(), likeliest->dyads.front(), others, star));
    if (ray.escapes()) return explain(fresh, ray);
  }
  return {};
}

TieList far_valued_start(const Model& model, std::span<const double> coefficients, bool dense, Seed seed) {
  const TieList observed = model.observed();
  ValuedState state(model, {{coefficients.begin(), coefficients.end()}, {}, false}, observed);
  const Reference& reference = state.rules().reference;
  const auto try_change = [&](Dyad dyad, double to) {
    if (!state.is_free(dyad)) return;
    state.examine(dyad, state.graph().at(dyad), std::clamp(to, reference.least(), reference.most()));
    bool forbidden = false;
    state.for_each_change([&](std::uint32_t k, double step) { forbidden |= std::isinf(coefficients[k]) && step != 0; });
    if (!forbidden) state.commit();
  };
  for (std::size_t k = 0; k < observed.dyads.size(); ++k)
    try_change(observed.dyads[k], dense ? 3 * observed.values[k] : 0);
  Random random(seed);
  for (std::size_t k = 0; dense && k < 2 * observed.dyads.size(); ++k) {
    const Dyad dyad = random_dyad(model.shape(), random);
    if (state.graph().at(dyad) == 0) try_change(dyad, observed.values[k / 2]);
  }
  return state.graph().ties();
}

double log_weight_around_values(const Model& model, std::span<const double> coefficients, const TieList& ties) {
  ValuedState state(model, {{coefficients.begin(), coefficients.end()}, {}, false}, ties);
  const ValuedModel& rules = state.rules();
  // A continuous value's integral is a sum over a fine grid, less a constant.
  constexpr double grid = 200;
  const bool continuous = rules.reference.continuous();
  const auto log_total = [&](Dyad dyad) {
    if (!state.is_free(dyad)) return 0.0;
    const double from = state.graph().at(dyad);
    const auto log_weight = [&](double to) { return state.weigh(dyad, from, continuous ? (to + 0.5) / grid : to); };
    return count_law(log_weight, continuous ? CountRange{0, grid - 1, true, {}} : rules.range()).log_total;
  };

  double sum = 0;
  for (std::size_t k = 0; k < coefficients.size(); ++k) {
    if (std::isfinite(coefficients[k])) sum += state.weights()[k] * state.statistics()[k];
  }
  for (std::size_t k = 0; k < ties.dyads.size(); ++k) {
    sum += rules.reference.log_weight(ties.values[k]) + log_total(ties.dyads[k]);
  }
  const auto add_if_untied = [&](Dyad dyad, double times) {
    sum += state.graph().at(dyad) == 0 ? times * log_total(dyad) : 0;
  };
  constexpr int most_dyads = 100'000;
  const auto dyads = static_cast<double>(model.shape().dyad_count());
  if (dyads <= most_dyads) for_each_dyad(model.shape(), [&](Dyad dyad) { add_if_untied(dyad, 1); });
  Random random(Seed{});
  for (int k = 0; dyads > most_dyads && k < most_dyads; ++k)
    add_if_untied(random_dyad(model.shape(), random), dyads / most_dyads);
  return sum;
}

}  // namespace ergmpi
