#include "io/result/compared_fits.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/format.h>
#include <optional>

#include "engine/support/error.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"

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
  const auto add_dyads = [&](const std::vector<Dyad>& dyads, Seed kind) {
    for (const Dyad dyad : dyads) {
      digest += kind.then(keys[dyad.tail]).then(keys[dyad.head]).key;
      if (!network.shape.directed) digest += kind.then(keys[dyad.head]).then(keys[dyad.tail]).key;
    }
  };
  add_dyads(network.ties, Seed{1});
  add_dyads(network.missing, Seed{2});
  return digest;
}

std::string bare_constraints(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0 || letter == '~'; });
  return text == "." ? "" : text;
}

/// What two log-likelihoods must share before their difference means anything.
struct LikelihoodBasis {
  std::uint64_t network = 0;
  std::string constraints;
  std::string_view kind;

  LikelihoodBasis(const Group& result, const Fit& fit)
      : network(network_digest(read_saved_network(result))),
        constraints(bare_constraints(read_model(result).constraints)),
        kind(fit.loglik_is_relative ? "a likelihood relative to a null model" : "a likelihood") {
    if (fit.method == Method::mple) kind = "a pseudo-likelihood";
  }

  /// Empty if there is none.
  [[nodiscard]] std::string difference_from(const LikelihoodBasis& other) const {
    if (network != other.network) return "it is of another network";
    if (constraints != other.constraints) return "it has other constraints";
    return kind == other.kind ? "" : fmt::format("it is {}, not {}", kind, other.kind);
  }
};

class Comparison {
 public:
  explicit Comparison(Observer& observer) : observer_(observer) {}

  void add(const Group& result, const std::string& name) {
    ComparedFit& added = fits.emplace_back(ComparedFit{name, read_model(result).formula, read_fit(result)});
    const Fit& fit = added.fit;
    if (fit.outcome != Outcome::converged) observer_.warn(name + " has no trustworthy estimate.");
    if (fit.outcome != Outcome::converged || std::isnan(fit.loglik)) return;
    const std::string objection = objection_to(result, added);
    added.comparable = objection.empty();
    if (added.comparable) return;
    observer_.warn(fmt::format("The log-likelihood, AIC and BIC of {} cannot be compared, and are left out: {}.", name,
                               objection));
  }

  std::vector<ComparedFit> fits;

 private:
  /// Why its likelihood cannot stand beside the first one; empty if it can.
  std::string objection_to(const Group& result, const ComparedFit& one) {
    if (is_targeted(result)) return "it was fitted to target statistics";
    if (one.fit.taper.active()) return "a tapered model is centred on the network that it is judged by";
    const LikelihoodBasis basis(result, one.fit);
    if (!first_basis_) {
      first_basis_ = basis;
      first_name_ = one.name;
    }
    const std::string difference = basis.difference_from(*first_basis_);
    return difference.empty() ? "" : fmt::format("beside that of {}, {}", first_name_, difference);
  }

  Observer& observer_;
  std::optional<LikelihoodBasis> first_basis_;
  std::string first_name_;
};

}  // namespace

std::vector<ComparedFit> read_compared_fits(const std::vector<std::string>& addresses, Observer& observer) {
  Comparison comparison(observer);
  for (const std::string& address : addresses) {
    const Group result = open_result(address);
    if (!result.has("batch")) {
      if (!result.has("fit")) throw InputError(address + " holds no fit.");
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
