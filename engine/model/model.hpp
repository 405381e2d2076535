#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/model/constraints.hpp"
#include "engine/model/dyad_classes.hpp"
#include "engine/network/parts.hpp"
#include "engine/network/tie_list.hpp"
#include "engine/support/memo.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// All that a rank needs to build a model: `team.share<Model>(spec)`.
struct ModelSpec {
  Network network;
  std::string formula;
  std::string constraints;

  void serialize(auto& archive) { archive(network, formula, constraints); }
};

/// Stands in for an infinite coefficient: no random draw overcomes it, yet it vanishes when multiplied by zero.
inline constexpr double overwhelming = 1e9;

/// A term and the place of its first coefficient among the model's.
struct PlacedTerm : Term {
  std::uint32_t first = 0;

  [[nodiscard]] std::span<const double> own(std::span<const double> all) const {
    return all.subspan(first, names.size());
  }
};

/// A formula bound to an observed network and a sample space. Immutable, so threads share it.
///
/// A pooled model is the product of a model for each part of its network, all with the same coefficients. Its own terms
/// describe the sums, and have neither weights nor trackers.
class Model {
 public:
  /// Throws an InputError if the formula or the constraints do not suit the network.
  explicit Model(ModelSpec spec);

  /// The same model of other observed ties, such as simulated ones. Takes time in proportion to the ties alone.
  /// Not for a pooled model.
  [[nodiscard]] Model observing(std::vector<Dyad> ties) const;

  /// Its ties are the ones first given; `ties()` has the model's own.
  [[nodiscard]] const Network& network() const { return structure_->spec.network; }
  [[nodiscard]] const ModelSpec& spec() const { return structure_->spec; }
  [[nodiscard]] const Shape& shape() const { return network().shape; }
  [[nodiscard]] const std::vector<Dyad>& ties() const { return ties_; }
  [[nodiscard]] const Constraints& constraints() const { return structure_->constraints; }

  [[nodiscard]] bool pooled() const { return network().parts.pooled(); }
  /// The models whose product this is, in the order of `Network::place`; unless it is pooled, only itself.
  [[nodiscard]] std::span<const Model> factors() const;
  [[nodiscard]] const PartIndex& parts() const { return structure_->parts; }

  [[nodiscard]] std::span<const PlacedTerm> terms() const { return structure_->terms; }
  [[nodiscard]] std::size_t size() const { return names().size(); }
  [[nodiscard]] const std::vector<std::string>& names() const { return structure_->names; }
  [[nodiscard]] const PlacedTerm& term_of(std::size_t coefficient) const;
  [[nodiscard]] bool is_offset(std::size_t coefficient) const;
  /// Whether it is an offset whose coefficient the user gives.
  [[nodiscard]] bool needs_offset(std::size_t coefficient) const;
  /// With indices among the model's coefficients.
  [[nodiscard]] std::span<const Decay> decays() const { return structure_->decays; }
  /// The strongest dependence of any term.
  [[nodiscard]] Dependence dependence() const { return structure_->dependence; }

  /// Classes of actors that the dyad-independent terms and the block constraints cannot tell apart.
  [[nodiscard]] const DyadClasses& classes() const { return structure_->classes; }
  /// Likewise, among the dyads that no covariate lists.
  [[nodiscard]] DyadClasses classes_by_keys() const;
  /// Appends the canonical dyad's change statistics for the dyad-independent terms.
  void append_dyad_weights(Dyad dyad, SparseRow& row) const;

  /// Zeros, but for each decay's starting value and each preset offset's 1.
  [[nodiscard]] std::vector<double> initial_coefficients() const;
  /// What multiplies each statistic in the log-density: the coefficients, made finite, with 0 for each decay.
  [[nodiscard]] std::vector<double> weights(std::span<const double> coefficients) const;
  /// The statistics of a network. They depend on the coefficients only through the decays.
  [[nodiscard]] std::vector<double> statistics(std::span<const Dyad> ties, std::span<const double> coefficients) const;
  /// Likewise, whether the ties are binary or valued.
  [[nodiscard]] std::vector<double> statistics(const TieList& ties, std::span<const double> coefficients) const;
  [[nodiscard]] std::vector<double> observed_statistics() const {
    return statistics(observed(), initial_coefficients());
  }

  [[nodiscard]] bool valued() const { return network().response.valued(); }
  /// `ties()`, with their values if they have any.
  [[nodiscard]] TieList observed() const { return {ties_, network().response.values}; }

  /// `Derived(model)`, built once. The first kind ignores the observed ties, so `observing` keeps it.
  template <class Derived>
  [[nodiscard]] const Derived& from_structure() const {
    return structure_->memo.get<Derived>(*this);
  }
  template <class Derived>
  [[nodiscard]] const Derived& from_observed() const {
    return memo_->get<Derived>(*this);
  }

 private:
  struct Structure {
    ModelSpec spec;
    PartIndex parts;
    std::vector<Model> factors;
    Constraints constraints;
    std::vector<PlacedTerm> terms;
    std::vector<std::string> names;
    std::vector<Decay> decays;
    std::vector<std::size_t> independent_terms;
    Dependence dependence = Dependence::none;
    DyadClasses classes;
    Memo memo;
  };

  Model(std::shared_ptr<const Structure> structure, std::vector<Dyad> ties);

  std::shared_ptr<const Structure> structure_;
  std::vector<Dyad> ties_;
  std::shared_ptr<const Memo> memo_ = std::make_shared<Memo>();
};

}  // namespace ergmpi
