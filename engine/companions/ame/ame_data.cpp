#include "engine/companions/ame/ame_data.hpp"

#include <fmt/format.h>
#include <numeric>

#include "engine/companions/ame/variates.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

void check_ame_model(const Model& model, Family family, std::size_t rank) {
  const std::size_t actors = model.shape().actors;
  if (family == Family::poisson) throw InputError("ame takes --family binomial or gaussian. For counts, use regress.");
  if (model.shape().bipartite()) throw InputError("ame needs a one-mode network. For two modes, use regress or fit.");
  if (actors < 2 * (rank + 2) || rank > actors) {
    throw InputError(fmt::format("--rank {} needs at least {} actors, and there are {}.", rank,
                                 2 * (static_cast<double>(rank) + 2), actors));
  }
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (model.is_offset(index)) throw InputError(fmt::format("ame takes no offset, such as {}.", model.names()[index]));
  }
  require_memory(static_cast<double>((model.size() + 16) * actors * actors * sizeof(double)),
                 fmt::format("ame, which holds every dyad of {} actors,", actors));
}

/// The diagonal of the products for centred covariates, carried back to the plain ones. That of the plain products
/// would shrink the effect of a covariate that is far from 0, such as a year. Without an intercept nothing can be
/// centred.
Matrix centred_ridge(const Matrix& products, Eigen::Index intercept) {
  Matrix ridge = Matrix::Zero(products.rows(), products.cols());
  if (intercept < products.cols()) {
    ridge = products.col(intercept).lazyProduct(products.row(intercept)) / products(intercept, intercept);
  }
  ridge.diagonal() = products.diagonal();
  return ridge;
}

}  // namespace

AmeData::AmeData(const AmeSpec& spec)
    : model(covariate_model(spec.ties.network, spec.formula)),
      actors(model.shape().actors),
      sides(model.shape().directed ? 2 : 1),
      rank(static_cast<Eigen::Index>(spec.rank)) {
  check_ame_model(model, spec.family, spec.rank);
  response = ResponseSummary(spec.family, {&spec.ties, 1});
  if (const double sd = std::sqrt(response.variance); !binary()) unit = sd / std::clamp(sd, 1.0, 10.0);
  fill_matrices(spec.ties.network);
  sum_covariates();
  set_coefficient_prior();
  set_covariance_priors();
}

std::vector<std::string> AmeData::variance_names() const {
  std::vector<std::string> names{"va"};
  if (directed()) names.insert(names.end(), {"cab", "vb", "rho"});
  if (!binary()) names.emplace_back("ve");
  if (rank > 0) names.emplace_back("vuv");
  return names;
}

void AmeData::fill_matrices(const Network& network) {
  values.setZero(actors, actors);
  const auto set = [&](Dyad dyad, double value) {
    values(dyad.tail, dyad.head) = value;
    if (!directed()) values(dyad.head, dyad.tail) = value;
  };
  for (std::size_t tie = 0; tie < network.ties.size(); ++tie) set(network.ties[tie], tie_value(network, tie) / unit);
  for (const Dyad dyad : network.missing) set(dyad, std::nan(""));
  if (directed() && !((values - values.transpose()).array().abs() > 0).any()) {
    throw InputError("Every dyad has the value of its reverse, so the network is --undirected.");
  }

  covariates.setZero(actors * actors, std::ssize(model.names()));
  SparseRow row;
  for (Actor head = 0; head < actors; ++head) {
    for (Actor tail = 0; tail < actors; ++tail) {
      row.clear();
      if (tail != head) model.append_dyad_weights(network.shape.dyad(tail, head), row);
      for (const SparseEntry& entry : row) covariates((head * actors) + tail, entry.index) = entry.value;
    }
  }
}

void AmeData::sum_covariates() {
  const Eigen::Index size = covariates.cols();
  products = {cross_product(covariates, covariates), Matrix(size, size)};
  totals.resize(actors, sides * size);
  for (Eigen::Index index = 0; index < size; ++index) {
    const Matrix reversed = Eigen::Map<const Matrix>(&covariates(0, index), actors, actors).transpose();
    products[1].col(index).noalias() = covariates.transpose() * as_vector(cells_of(reversed));
    totals.col(index) = reversed.colwise().sum();
    if (directed()) totals.col(size + index) = reversed.rowwise().sum();
  }
  const Matrix means = totals.colwise().mean().replicate(actors, 1);
  centred_total_products = cross_product(totals - means, totals - means);
  mean_total_products = cross_product(means, means);
}

// As much information as one dyad has, and far less on the intercept.
void AmeData::set_coefficient_prior() {
  const double cells = response.rows * (directed() ? 1 : 2);
  const double width = cells * (binary() ? 1 : response.variance / (unit * unit));
  const auto intercept = std::ranges::find(model.names(), "edges") - model.names().begin();
  coefficient_precision = (products[0] + (centred_ridge(products[0], intercept) / width)) / width;
  if (intercept == covariates.cols()) return;
  // The squared mean keeps a response that is far from 0 from being pulled towards it.
  const double widening = std::max(0.0, std::sqrt(width) - (width / static_cast<double>(actors * actors))) +
                          (binary() ? 0 : std::pow(response.mean / unit, 2));
  Matrix covariance = invert_symmetric(coefficient_precision);
  covariance(intercept, intercept) += widening;
  coefficient_precision = invert_symmetric(covariance);
}

// For directed ties they follow the spread of the degrees, on the probit scale.
void AmeData::set_covariance_priors() {
  if (!directed()) {
    position_prior = {1, 2};
    return;
  }
  double spread = 1;
  double weight = 1;
  if (binary()) {
    const double level = normal_quantile(response.mean);
    Matrix residuals = values.array().isNaN().select(0, (values.array() - response.mean) / normal_density(level));
    residuals.diagonal().setZero();
    const Vector senders = residuals.rowwise().mean();
    const Vector receivers = residuals.colwise().mean();
    spread = std::max(1e-3, (covariance_of(senders)(0, 0) + covariance_of(receivers)(0, 0)) / 2);
    double information = 0;
    for (const double sender : senders) {
      for (const double receiver : receivers) {
        const double chance = normal_cdf(level + sender + receiver);
        information += chance * (1 - chance);
      }
    }
    weight = 0.25 * static_cast<double>(actors * actors) / information;
  }
  const auto prior = [&](Eigen::Index dimensions) {
    const double freedom = std::round(static_cast<double>(dimensions + 2) * weight);
    return CovariancePrior{freedom * spread, freedom};
  };
  effect_prior = prior(2);
  position_prior = prior(2 * rank);
}

}  // namespace ergmpi
