#include "drivers/common/prediction_options.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "drivers/common/model_options.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/frame/words.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"
#include "io/input/named_dyads.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

constexpr std::uint64_t most_dyads_unasked = 100'000;

std::vector<Dyad> every_dyad(const Shape& shape) {
  require_memory(100 * static_cast<double>(shape.dyad_count()), fmt::format("Predicting {} dyads", shape.dyad_count()));
  std::vector<Dyad> dyads;
  dyads.reserve(shape.dyad_count());
  for (Actor tail = 0; tail < (shape.bipartite() ? shape.first_mode : shape.actors); ++tail) {
    for (Actor head = shape.directed ? 0 : std::max(tail, shape.first_mode); head < shape.actors; ++head) {
      if (head != tail) dyads.push_back({tail, head});
    }
  }
  return dyads;
}

/// A label may stand for one actor of each mode.
void add_dyads_of(const std::string& label, const Network& network, std::vector<Dyad>& dyads) {
  const Shape& shape = network.shape;
  if (std::ranges::count(network.labels, label) == 0) {
    throw InputError(fmt::format("--actor: the network has no actor '{}'.{}", label, suggest(label, network.labels)));
  }
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    if (network.labels[actor] != label) continue;
    for (Actor other = 0; other < shape.actors; ++other) {
      if (shape.can_tie(actor, other)) dyads.insert(dyads.end(), {shape.dyad(actor, other), shape.dyad(other, actor)});
    }
  }
}

std::vector<Dyad> wanted_dyads(const Options& options, const Network& network, Observer& observer) {
  const bool chosen = options.has("pairs") || options.has("actor");
  if (chosen && options.has("all")) throw InputError("Give --all, or --pairs and --actor, but not both.");
  if (!chosen && (options.has("all") || network.shape.dyad_count() <= most_dyads_unasked)) {
    return every_dyad(network.shape);
  }
  std::vector<Dyad> dyads;
  if (!chosen) {
    observer.note(
        fmt::format("Of the {} dyads, only the ties and the unobserved ones are predicted. Choose others "
                    "with --pairs, --actor or --all.",
                    network.shape.dyad_count()));
    dyads = network.ties;
    dyads.insert(dyads.end(), network.missing.begin(), network.missing.end());
  }
  if (const auto path = options.text("pairs")) {
    dyads = read_named_dyads(*path, network, network_source(options).format, observer);
  }
  for (const std::string& label : options.all("actor")) add_dyads_of(label, network, dyads);
  std::ranges::sort(dyads);
  dyads.erase(std::ranges::unique(dyads).begin(), dyads.end());
  return dyads;
}

void state_change(std::string_view name, std::string_view number, const Model& model, std::vector<double>& changes) {
  const std::vector<std::string>& names = model.names();
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) {
    throw InputError(fmt::format("--change: the model has no statistic '{}'. It has {}.{}", name, list_names(names, 20),
                                 suggest(name, names)));
  }
  if (std::ranges::count(model.decays(), index, &Decay::index) > 0) {
    throw InputError(fmt::format("--change: {} is a decay, and has no change statistic.", name));
  }
  changes[index] = parse_number("change", number);
}

/// "NAME=X,NAME=Y", where a name may hold commas, or one number for each coefficient.
StatedChange read_change(const std::string& text, const Model& model) {
  StatedChange stated{text, {}};
  if (text.find('=') == std::string::npos) {
    stated.changes = parse_numbers("change", text);
    require_one_each("change", stated.changes, model.names());
  } else {
    for (const std::string& name : model.names())
      stated.changes.push_back(name == "edges" || name == "offset(edges)" ? 1 : 0);
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t comma = std::min(rest.find(',', rest.find('=')), rest.size());
      const std::size_t equals = rest.rfind('=', comma);
      if (equals == std::string_view::npos) throw InputError(fmt::format("--change: '{}' is not NAME=NUMBER.", rest));
      state_change(trim_blanks(rest.substr(0, equals)), trim_blanks(rest.substr(equals + 1, comma - equals - 1)), model,
                   stated.changes);
      rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
  }
  if (!std::ranges::all_of(stated.changes, [](double change) { return std::isfinite(change); })) {
    throw InputError(fmt::format("--change needs finite numbers, not '{}'.", text));
  }
  return stated;
}

/// That of the --from fit, if the coefficients are its estimates.
std::vector<double> saved_covariance(const Options& options, const std::vector<double>& coefficients) {
  if (!options.has("from") || options.has("coef")) return {};
  const Group result = open_model_result(options.required("from"));
  if (!result.has("fit") || result.read<double>("fit/estimate") != coefficients) return {};
  return result.read<double>("fit/vcov", coefficients.size() * coefficients.size());
}

}  // namespace

PredictionOptions read_prediction_options(const Options& options, const Model& model, Session& session) {
  PredictionOptions plan;
  plan.simulation = read_simulation_options(options, model, session);
  plan.covariance = saved_covariance(options, plan.simulation.coefficients);
  if (plan.covariance.empty()) session.observer().note("Only the estimates of a fit come with standard errors.");
  for (const std::string& text : options.all("change")) plan.stated.push_back(read_change(text, model));
  plan.dyads = wanted_dyads(options, model.network(), session.observer());
  if (options.has("all")) plan.most_census_blocks = ~std::size_t{0};
  return plan;
}

}  // namespace ergmpi
