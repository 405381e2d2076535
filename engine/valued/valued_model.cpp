#include "engine/valued/valued_model.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

void check_values(const Network& network, const Reference& reference) {
  for (std::size_t k = 0; k < network.ties.size(); ++k) {
    const double value = network.response.values[k];
    if (const std::string objection = reference.objection_to(value); !objection.empty()) {
      throw InputError(fmt::format("The value {} of '{}' and '{}' {}.", value, network.labels[network.ties[k].tail],
                                   network.labels[network.ties[k].head], objection));
    }
  }
  const std::uint64_t zeros = network.shape.dyad_count() - network.ties.size() - network.missing.size();
  if (reference.least() > 0 && zeros > 0 && !network.ties.empty()) {
    throw InputError(
        fmt::format("--reference {} allows no count of 0, but {} of the dyads have no row.", reference.name(), zeros));
  }
}

}  // namespace

ValuedModel::ValuedModel(const Model& model)
    : reference(model.network().response.reference), forms(1), form_of(model.size()) {
  check_values(model.network(), reference);
  if (model.constraints().dyad_dependent()) {
    throw InputError("Constraints on the number of ties or on degrees are for binary ties, not with --response.");
  }
  for (const PlacedTerm& term : model.terms()) {
    for (std::size_t k = 0; k < term.valued->forms.size(); ++k) {
      const ValueForm& form = term.valued->forms[k];
      form_of[term.first + k] = static_cast<std::uint32_t>(std::ranges::find(forms, form) - forms.begin());
      if (form_of[term.first + k] == forms.size()) forms.push_back(form);
    }
  }
  for (const ValueForm& form : forms) {
    if (form.kind != ValueForm::Kind::interval) continue;
    edges.insert(edges.end(), {std::ceil(form.a) - 1, std::ceil(form.a), std::floor(form.b), std::floor(form.b) + 1});
  }
  std::erase_if(edges, [&](double edge) { return edge < reference.least() || edge > reference.most(); });
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  if (!model.ties().empty()) mean_value = model.observed().total() / static_cast<double>(model.ties().size());
}

std::vector<double> ValuedModel::tilts(RowView row, std::span<const double> weights) const {
  std::vector<double> result(forms.size());
  for (const SparseEntry& entry : row) result[form_of[entry.index]] += entry.value * weights[entry.index];
  return result;
}

double ValuedModel::log_ratio(std::span<const double> tilts, double value, double anchor) const {
  double sum = reference.log_weight(value) - reference.log_weight(anchor);
  for (std::size_t k = 0; k < forms.size(); ++k) sum += tilts[k] * (forms[k](value) - forms[k](anchor));
  return sum;
}

CountLaw ValuedModel::law(std::span<const double> tilts, double anchor, double least) const {
  return count_law([&](double value) { return log_ratio(tilts, value, anchor); }, range(least));
}

void require_reference(const Model& model) {
  if (!model.network().response.reference.empty()) return;
  throw InputError(
      "A model of counts needs --reference: Poisson or Geometric if they have no upper limit, else Binomial(n) or "
      "DiscUnif(a,b).");
}

}  // namespace ergmpi
