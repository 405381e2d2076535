#include "io/result/compared_fits.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <fmt/format.h>
#include <optional>

#include "engine/pooling/lags.hpp"
#include "engine/support/error.hpp"
#include "io/dyadic/compared_companions.hpp"
#include "io/dyadic/dyadic_records.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"
#include "io/result/simulation_record.hpp"

namespace ergmpi {
namespace {

/// A sum of hashes over the labelled actors and dyads, so that the order of the actors does not matter.
std::uint64_t network_digest(const Network& network) {
  std::vector<std::uint64_t> keys;
  std::uint64_t digest = network.shape.directed ? 1 : network.shape.dyad_count();
  for (const std::string& label : network.labels) digest += keys.emplace_back(Seed{}.then(label).key);
  for (std::size_t actor = 0; actor < network.parts.of_actor.size(); ++actor) {
    const Seed part =
        Seed{static_cast<std::uint64_t>(network.parts.kind)}.then(network.parts.names[network.parts.of_actor[actor]]);
    keys[actor] = part.then(keys[actor]).key;
  }
  const auto add_dyad = [&](Dyad dyad, double value) {
    const Seed kind{std::bit_cast<std::uint64_t>(value)};
    digest += kind.then(keys[dyad.tail]).then(keys[dyad.head]).key;
    if (!network.shape.directed) digest += kind.then(keys[dyad.head]).then(keys[dyad.tail]).key;
  };
  for (std::size_t tie = 0; tie < network.ties.size(); ++tie) add_dyad(network.ties[tie], tie_value(network, tie));
  for (const Dyad dyad : network.missing) add_dyad(dyad, Fit::undefined);
  return digest;
}

/// A GERGM saves its ties' shares as their values, and the values that its likelihood is of as a covariate.
Network modelled_network(const Group& result) {
  Network network = read_saved_network(result);
  const auto raw = std::ranges::find(network.covariates, network.response.name, &Covariate::name);
  if (!result.has("model/marginal_names") || raw == network.covariates.end()) return network;
  network.ties = raw->dyads;
  network.response.values = raw->values;
  return network;
}

std::string bare_constraints(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0 || letter == '~'; });
  return text == "." ? "" : text;
}

std::uint64_t data_digest(const Group& result) {
  Seed digest;
  for (const Group& period : period_groups(result)) digest = digest.then(network_digest(modelled_network(period)));
  return digest.key;
}

/// What the formula's lags leave of a panel: the waves that are only conditioned on, and the dyads that are held
/// because their past is unobserved.
struct PanelPart {
  std::uint32_t given_waves = 1;
  std::vector<Lag> holding_lags;

  PanelPart(const Group& result, const std::string& formula) {
    if (!result.has("network/parts")) return;
    const Network network = read_saved_network(result);
    if (network.parts.kind != Parts::Kind::waves) return;
    const std::vector<Lag> lags = lags_in(formula);
    for (const Lag lag : lags) given_waves = std::max(given_waves, lag.waves);
    if (!network.missing.empty()) holding_lags = lags;
  }
  bool operator==(const PanelPart&) const = default;
};

/// What two log-likelihoods must share before their difference means anything.
struct LikelihoodBasis {
  std::uint64_t data = 0;
  std::string constraints;
  std::string kind;
  PanelPart panel;

  /// Empty if there is none.
  [[nodiscard]] std::string difference_from(const LikelihoodBasis& other) const {
    if (data != other.data) return "it is of another network";
    if (panel != other.panel) return "its lags leave other waves or dyads to be modelled";
    if (constraints != other.constraints) return "it has other constraints";
    return kind == other.kind ? "" : fmt::format("it is {}, not {}", kind, other.kind);
  }
};

/// Describes an ERGM, and returns the kind of its likelihood.
std::string read_compared_ergm(const Group& result, ComparedFit& compared) {
  const Fit& fit = compared.fit = read_fit(result);
  compared.method = method_name(fit.method);
  compared.errors = "classical";
  if (result.has("model/marginal_names")) {
    compared.method = "gergm, " + compared.method;
    compared.scale = "log-density, and the response for marginal terms";
    return continuous_likelihood;
  }
  compared.scale =
      result.has("network/values") ? "log-weight, given the other values" : "log-odds, given the other ties";
  if (fit.method != Method::mple)
    return fit.loglik_is_relative ? "a likelihood relative to a null model" : plain_likelihood;
  compared.errors = result.has("chains") ? "Godambe" : "naive";
  if (result.has("fit/bootstrap")) compared.errors = "bootstrap";
  return "a pseudo-likelihood";
}

class Comparison {
 public:
  explicit Comparison(Observer& observer) : observer_(observer) {}

  void add(const Group& result, const std::string& name) {
    ComparedFit& added = fits.emplace_back();
    added.name = name;
    added.method = result.group("/").get<std::string>("command");
    const auto kind = result.has("fit") ? read_compared_ergm(result, added) : read_compared_companion(result, added);
    if (!kind && !result.has("gof")) throw InputError(name + " holds no fit and no goodness of fit.");
    const ModelRecord model = result.has("model") ? read_model(result) : ModelRecord();
    added.formula = model.formula;
    if (added.fit.outcome != Outcome::converged) {
      observer_.warn(name + " has no trustworthy estimate.");
      return;
    }

    const LikelihoodBasis basis{
        data_digest(result), bare_constraints(model.constraints), kind.value_or(""), {result, model.formula}};
    if (result.has("gof")) add_gof(result, Seed{basis.data}.then(basis.panel.given_waves).key, added);
    if (std::isnan(added.fit.loglik)) return;
    const std::string objection = objection_to(result, added, basis);
    added.comparable = objection.empty();
    if (added.comparable) return;
    observer_.warn(fmt::format("The log-likelihood, AIC and BIC of {} cannot be compared, and are left out: {}.", name,
                               objection));
  }

  std::vector<ComparedFit> fits;

 private:
  void add_gof(const Group& result, std::uint64_t data, ComparedFit& one) {
    if (!first_gof_) first_gof_ = {one.name, data};
    if (data == first_gof_->second) {
      one.gof = read_gof(result);
    } else {
      observer_.warn(fmt::format("The goodness of fit of {} is left out: it is of other ties than that of {}.",
                                 one.name, first_gof_->first));
    }
  }

  /// Why its likelihood cannot stand beside the first one; empty if it can.
  std::string objection_to(const Group& result, const ComparedFit& one, const LikelihoodBasis& basis) {
    if (result.has("fit") && is_targeted(result)) return "it was fitted to target statistics";
    if (one.fit.taper.active()) return "a tapered model is centred on the network that it is judged by";
    if (!first_basis_) first_basis_ = {one.name, basis};
    const std::string difference = basis.difference_from(first_basis_->second);
    return difference.empty() ? "" : fmt::format("beside that of {}, {}", first_basis_->first, difference);
  }

  Observer& observer_;
  std::optional<std::pair<std::string, LikelihoodBasis>> first_basis_;  ///< with the name of its fit
  std::optional<std::pair<std::string, std::uint64_t>> first_gof_;
};

}  // namespace

std::vector<ComparedFit> read_compared_fits(const std::vector<std::string>& addresses, Observer& observer) {
  Comparison comparison(observer);
  for (const std::string& address : addresses) {
    const Group result = open_result(address);
    if (!result.has("batch")) {
      comparison.add(result, address);
      continue;
    }
    for (const Group& member : result.group("batch").members()) {
      const std::string name = (addresses.size() > 1 ? address + ":" : "") + member.get<std::string>("name");
      if (member.has("fit")) {
        comparison.add(member, name);
      } else {
        observer.warn(fmt::format("{} was refused: {}", name, member.get<std::string>("error")));
      }
    }
  }
  return std::move(comparison.fits);
}

}  // namespace ergmpi
