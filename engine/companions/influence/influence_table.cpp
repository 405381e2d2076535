#include "engine/companions/influence/influence_table.hpp"

#include <fmt/format.h>
#include <unordered_map>

#include "engine/companions/glm/matrices.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

Matrix square_of(const Shape& shape, std::span<const Dyad> dyads, auto value_of) {
  Matrix square = Matrix::Zero(shape.actors, shape.actors);
  for (std::size_t k = 0; k < dyads.size(); ++k) {
    square(dyads[k].tail, dyads[k].head) = value_of(k);
    if (!shape.directed) square(dyads[k].head, dyads[k].tail) = value_of(k);
  }
  return square;
}

Matrix covariate_square(const Network& network, const std::string& name) {
  const auto covariate = std::ranges::find(network.covariates, name, &Covariate::name);
  if (covariate == network.covariates.end()) throw InputError(fmt::format("There is no covariate '{}'.", name));
  if (!covariate->fault.empty()) throw InputError(covariate->fault);
  return square_of(network.shape, covariate->dyads, [&](std::size_t k) { return covariate->values[k]; });
}

/// The earlier network's values among the present actors, counts as log(1 + y). What was not observed is 0.
Matrix lagged_square(const Network& earlier, const Network& present, Family family) {
  std::unordered_map<std::string_view, Actor> seats;
  for (Actor actor = 0; actor < present.shape.actors; ++actor) seats[present.labels[actor]] = actor;
  std::vector<Dyad> dyads;
  std::vector<double> values;
  for (std::size_t tie = 0; tie < earlier.ties.size(); ++tie) {
    const auto tail = seats.find(earlier.labels[earlier.ties[tie].tail]);
    const auto head = seats.find(earlier.labels[earlier.ties[tie].head]);
    if (tail == seats.end() || head == seats.end()) continue;
    dyads.push_back({tail->second, head->second});
    values.push_back(family == Family::poisson ? std::log1p(tie_value(earlier, tie)) : tie_value(earlier, tie));
  }
  return square_of(present.shape, dyads, [&](std::size_t k) { return values[k]; });
}

std::vector<std::string> influence_names(const InfluenceSpec& spec, bool with_receivers) {
  std::vector<std::string> names{"direct.intercept"};
  if (spec.past.empty()) names.emplace_back("direct.lag");
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) > 0) throw InputError(fmt::format("{} would be in the model twice.", name));
    names.push_back(name);
  };
  for (const auto& source : spec.direct) add("direct." + source.name);
  for (const auto& source : spec.channels) add("sender." + source.name);
  if (!with_receivers) return names;
  for (const auto& source : spec.channels) add("receiver." + source.name);
  return names;
}

}  // namespace

InfluenceTable::InfluenceTable(const InfluenceSpec& spec)
    : directs_(std::ssize(spec.direct) + (spec.past.empty() ? 2 : 1)),
      senders_(std::ssize(spec.channels)),
      receivers_(spec.fixed_receiver || !spec.periods.front().network.shape.directed ? 0 : senders_),
      channel_sizes_(Vector::Zero(senders_)) {
  if (spec.periods.front().network.shape.bipartite()) throw InputError("influence needs a one-mode network.");
  if (senders_ == 0) throw InputError("Give at least one --channel NAME=FILE, along which influence may run.");
  const std::size_t first = spec.past.empty() ? 1 : 0;
  if (spec.periods.size() <= first) {
    throw InputError("Give --time with at least two periods, or the earlier ties with --past.");
  }
  names_ = influence_names(spec, receivers_ > 0);
  double cells = 0;
  for (const NamedNetwork& period : spec.periods) cells = std::max(cells, std::pow(period.network.shape.actors, 2));
  response_ = ResponseSummary(spec.family, std::span(spec.periods).subspan(first));
  periods_ = spec.periods.size() - first;

  const Eigen::Index width = directs_ + (senders_ * std::max<Eigen::Index>(1, receivers_));
  require_memory((response_.rows + (2 * cells)) * static_cast<double>((width + 1) * sizeof(double)),
                 fmt::format("influence, which holds {:.0f} rows,", response_.rows));
  values_.resize(std::lround(response_.rows));
  columns_.resize(values_.size(), width);
  Eigen::Index row = 0;
  for (std::size_t period = first; period < spec.periods.size(); ++period) add_period(spec, period, row);
  channel_sizes_ = (channel_sizes_ / response_.rows).cwiseSqrt();
  labels_ = spec.periods.back().network.labels;
}

void InfluenceTable::add_period(const InfluenceSpec& spec, std::size_t period, Eigen::Index& row) {
  const Network& network = spec.periods[period].network;
  const Shape& shape = network.shape;
  std::vector<Dyad> observed;
  for (Actor head = 0; head < shape.actors; ++head) {
    for (Actor tail = 0; tail < (shape.directed ? shape.actors : head); ++tail) {
      if (tail != head && !std::ranges::binary_search(network.missing, Dyad{tail, head}))
        observed.push_back({tail, head});
    }
  }
  // The mean of both directions keeps an undirected fit from depending on the order of the actors.
  const auto copy = [&](const Matrix& square, double* column) {
    for (const auto [tail, head] : observed) {
      *column++ = shape.directed ? square(tail, head) : (square(tail, head) + square(head, tail)) / 2;
    }
  };
  Eigen::Index filled = 0;
  const auto add_column = [&](const Matrix& square) { copy(square, columns_.col(filled++).data() + row); };

  copy(square_of(shape, network.ties, [&](std::size_t tie) { return tie_value(network, tie); }), values_.data() + row);
  add_column(Matrix::Ones(shape.actors, shape.actors));
  Matrix past = spec.past.empty() ? lagged_square(spec.periods[period - 1].network, network, spec.family)
                                  : covariate_square(network, spec.past);
  if (spec.past.empty()) {
    add_column(past);
    past /= shape.actors - 1;
  }
  for (const auto& source : spec.direct) add_column(covariate_square(network, source.covariate));
  channels_.clear();
  for (Eigen::Index k = 0; k < senders_; ++k) {
    channel_sizes_[k] += channels_.emplace_back(covariate_square(network, spec.channels[k].covariate)).squaredNorm();
  }
  for (Eigen::Index k = 0; k < std::max<Eigen::Index>(1, receivers_); ++k) {
    const Matrix received = receivers_ > 0 ? product(past, channels_[k].transpose()) : past;
    for (const Matrix& channel : channels_) add_column(product(channel, received));
  }
  row += std::ssize(observed);
}

std::vector<double> InfluenceTable::last_influence(const Vector& weights) const {
  Matrix sum = weights[0] * channels_[0];
  for (Eigen::Index k = 1; k < senders_; ++k) sum += weights[k] * channels_[k];
  return rows_of(sum);
}

Expansion InfluenceTable::expand(const Vector& coefficients, Matrix* score_products) const {
  constexpr Eigen::Index most_rows = 512;  // so that a stretch stays in the cache
  const Eigen::Index size = coefficients.size();
  const auto alpha = coefficients.segment(directs_, senders_);
  const Vector beta = receivers_ > 0 ? Vector(coefficients.tail(receivers_)) : Vector::Ones(1);
  Expansion sum(size);
  Matrix slopes;
  Vector residuals;
  Vector weights;
  for (Eigen::Index first = 0; first < values_.size(); first += most_rows) {
    const Eigen::Index rows = std::min(most_rows, values_.size() - first);
    const auto products = [&](Eigen::Index k) {
      return columns_.block(first, directs_ + (k * senders_), rows, senders_);
    };
    slopes.setZero(rows, size);
    slopes.leftCols(directs_) = columns_.block(first, 0, rows, directs_);
    for (Eigen::Index k = 0; k < beta.size(); ++k) slopes.middleCols(directs_, senders_) += beta[k] * products(k);
    for (Eigen::Index k = 0; k < receivers_; ++k) slopes.col(size - receivers_ + k).noalias() = products(k) * alpha;

    const Vector predictors = slopes.leftCols(size - receivers_) * coefficients.head(size - receivers_);
    residuals.resize(rows);
    weights.resize(rows);
    for (Eigen::Index row = 0; row < rows; ++row) {
      const RowFit fit = fit_row(response_.family, predictors[row], values_[first + row]);
      sum.value += fit.value;
      residuals[row] = fit.residual;
      weights[row] = fit.weight;
    }
    sum.gradient.noalias() += slopes.transpose() * residuals;
    sum.information += cross_product(slopes, weights.asDiagonal() * slopes);
    for (Eigen::Index k = 0; k < receivers_; ++k) {
      const Vector bend = products(k).transpose() * residuals;
      sum.information.col(size - receivers_ + k).segment(directs_, senders_) -= bend;
      sum.information.row(size - receivers_ + k).segment(directs_, senders_) -= bend.transpose();
    }
    if (score_products != nullptr)
      *score_products += cross_product(slopes, residuals.cwiseAbs2().asDiagonal() * slopes);
  }
  return sum;
}

}  // namespace ergmpi
