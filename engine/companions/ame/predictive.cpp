#include "engine/companions/ame/predictive.hpp"

#include "engine/companions/ame/variates.hpp"
#include "engine/gof/given_networks.hpp"

namespace ergmpi {
namespace {

struct PosteriorSums {
  Matrix fitted;
  Matrix multiplicative;

  void serialize(auto& archive) { archive_matrices(archive, fitted, multiplicative); }
};

struct SumOverPoints {
  std::vector<AmeParameters> points;

  PosteriorSums operator()(const AmeData& data) const {
    PosteriorSums sums{Matrix::Zero(data.actors, data.actors), Matrix::Zero(data.actors, data.actors)};
    Matrix means;
    Matrix multiplicative;
    for (const AmeParameters& point : points) {
      point.fill_additive(data, means);
      point.fill_multiplicative(multiplicative);
      means += multiplicative;
      if (data.binary()) means = means.unaryExpr(&normal_cdf);
      sums.fitted += means;
      sums.multiplicative += multiplicative;
    }
    return sums;
  }
  void serialize(auto& archive) { archive(points); }
};

std::vector<std::string> moment_names(bool directed) {
  if (directed) return {"sd.rowmean", "sd.colmean", "dyad.dep", "cycle.dep", "trans.dep"};
  return {"sd.rowmean", "triad.dep"};
}

/// Over the dyads that the data have observed, so that simulated networks are measured as the observed one is.
std::vector<double> moments_of(const Matrix& values, const AmeData& data) {
  Matrix seen = data.values.array().isNaN().select(0, Matrix::Ones(data.actors, data.actors));
  seen.diagonal().setZero();
  Matrix centred = (seen.array() > 0).select(values, 0);
  centred -= seen * (centred.sum() / seen.sum());
  const double variance = centred.squaredNorm() / (seen.sum() - 1);
  const auto spread = [&](const Vector& sums, const Vector& counts) {
    return std::sqrt(covariance_of(sums.cwiseQuotient(counts.cwiseMax(1)))(0, 0)) * data.unit;
  };
  const auto ratio = [&](double sum, double scale) { return scale > 0 ? sum / scale : 0; };
  const Matrix paths = product(centred, centred);
  const double triad_scale = 2 * data.pairs() * static_cast<double>(data.actors - 2) * std::pow(variance, 1.5);
  const double senders = spread(centred.rowwise().sum(), seen.rowwise().sum());
  const double transitivity = ratio(paths.cwiseProduct(centred).sum(), triad_scale);
  if (!data.directed()) return {senders, transitivity};
  return {
      senders, spread(centred.colwise().sum(), seen.colwise().sum()),
      ratio(centred.cwiseProduct(centred.transpose()).sum(), centred.cwiseAbs2().cwiseProduct(seen.transpose()).sum()),
      ratio(paths.cwiseProduct(centred.transpose()).sum(), triad_scale), transitivity};
}

struct Replicate {
  std::vector<double> moments;
  std::vector<Dyad> ties;
  std::vector<Dyad> imputed;  ///< the observed ties, and those drawn where none could be observed

  void serialize(auto& archive) { archive(moments, ties, imputed); }
};

struct DrawReplicate {
  AmeParameters point;
  Seed seed;
  bool with_ties = false;

  Replicate operator()(const AmeData& data) const {
    const Matrix values = draw_values(data);
    Replicate replicate{moments_of(values, data), {}, {}};
    for (Actor tail = 0; with_ties && tail < data.actors; ++tail) {
      for (Actor head = data.directed() ? 0 : tail + 1; head < data.actors; ++head) {
        if (values(tail, head) > 0) replicate.ties.push_back({tail, head});
        const Matrix& known = std::isnan(data.values(tail, head)) ? values : data.values;
        if (known(tail, head) > 0) replicate.imputed.push_back({tail, head});
      }
    }
    return replicate;
  }
  void serialize(auto& archive) { archive(point, seed, with_ties); }

  [[nodiscard]] Matrix draw_values(const AmeData& data) const {
    Matrix values;
    Matrix multiplicative;
    point.fill_additive(data, values);
    point.fill_multiplicative(multiplicative);
    values += multiplicative;
    Random random(seed);
    const double sd = std::sqrt(point.variance);
    const double own_sd = sd * std::sqrt(1 - (point.reciprocity * point.reciprocity));
    for (Eigen::Index second = 1; second < data.actors; ++second) {
      for (Eigen::Index first = 0; first < second; ++first) {
        const double error = sd * draw_normal(random);
        values(first, second) += error;
        values(second, first) =
            data.directed() ? values(second, first) + (point.reciprocity * error) + (own_sd * draw_normal(random))
                            : values(first, second);
      }
    }
    if (data.binary()) values = (values.array() > 0).cast<double>();
    return values;
  }
};

}  // namespace

void add_posterior_means(const Shared<AmeData>& data, std::span<const AmeParameters> points, Team& team, Ame& result) {
  constexpr std::size_t each = 64;
  const double share = 1 / static_cast<double>(points.size());
  Matrix effects = Matrix::Zero(data->actors, data->sides);
  for (const AmeParameters& point : points) effects += point.effects * (share * data->unit);
  Matrix fitted = Matrix::Zero(data->actors, data->actors);
  Matrix multiplicative = fitted;
  team.farm(
      data, (points.size() + each - 1) / each,
      [&](std::size_t k) {
        const auto part = points.subspan(k * each, std::min(each, points.size() - (k * each)));
        return SumOverPoints{{part.begin(), part.end()}};
      },
      [&](std::size_t /*k*/, const PosteriorSums& sums) {
        fitted += sums.fitted * (share * data->unit);
        multiplicative += sums.multiplicative * (share * data->unit);
      });
  fitted.diagonal().setConstant(std::nan(""));
  result.effects = rows_of(effects);
  result.fitted = rows_of(fitted);
  if (data->rank == 0) return;

  // The diagonal is no dyad's, but without it the matrix would not be of first rank.
  for (const AmeParameters& point : points) {
    const Matrix own = point.positions.leftCols(data->rank).cwiseProduct(point.positions.rightCols(data->rank));
    multiplicative.diagonal() += own * point.eigenvalues * (share * data->unit);
  }
  const Factors factors(multiplicative, data->rank, !data->directed());
  result.multiplicative = rows_of(multiplicative);
  result.scales = rows_of(factors.scales);
  result.senders = rows_of(factors.left);
  if (data->directed()) result.receivers = rows_of(factors.right);
}

void add_predictive_checks(const Shared<AmeData>& data, std::span<const AmeParameters> points,
                           const AmeOptions& options, Team& team, const NetworkSink& sink, Ame& result) {
  std::vector<std::vector<double>> moments;
  std::vector<std::vector<Dyad>> networks;
  std::vector<std::vector<Dyad>> imputed;
  team.farm(
      data, options.checks,
      [&](std::size_t k) {
        return DrawReplicate{points[k * points.size() / options.checks], options.seed.then("checks").then(k),
                             options.tables.has_value()};
      },
      [&](std::size_t k, Replicate replicate) {
        moments.push_back(std::move(replicate.moments));
        networks.push_back(std::move(replicate.ties));
        if (k == 0 || !data->model.network().missing.empty()) imputed.push_back(std::move(replicate.imputed));
      });
  result.checks =
      tabulate({"checks", {}, {}, {}}, moment_names(data->directed()), {moments_of(data->values, *data)}, moments);
  if (!options.tables) return;
  if (sink) sink(tie_lists(networks));
  result.tables = compare_networks(data->model, *options.tables, imputed, networks, team);
}

}  // namespace ergmpi
