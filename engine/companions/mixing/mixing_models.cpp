#include "engine/companions/mixing/mixing_models.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <fmt/core.h>

#include "engine/companions/mixing/log_linear.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

double chi_square_p(double statistic, std::uint64_t df) {
  return df == 0 ? std::nan("") : boost::math::gamma_q(static_cast<double>(df) / 2, std::max(statistic, 0.0) / 2);
}

/// The cells that can hold ties, with their means under independence as offsets.
class MixingDesign {
 public:
  explicit MixingDesign(const MixingTable& table)
      : table_(table), size_(std::ssize(table.levels)), margins_(table.symmetric ? size_ : 2 * size_) {
    // An undirected tie has an end in either role, so both share their effects and its cell has twice the chance.
    const auto effects_of = [&](Eigen::Index cell) { return Indices{cell / size_, margins_ - size_ + (cell % size_)}; };
    Vector ends = Vector::Zero(margins_);
    for (Eigen::Index cell = 0; cell < size_ * size_; ++cell) {
      for (const Eigen::Index effect : effects_of(cell))
        ends[effect] += table.is_distinct(cell) ? table.counts[cell] : 0;
    }
    const double ties = table.ties();
    for (Eigen::Index cell = 0; cell < size_ * size_; ++cell) {
      const double orders = is_within(cell) ? 0.25 : 0.5;
      const double mean = ends(effects_of(cell)).prod() / ties * (table.symmetric ? orders : 1);
      if (!table.is_distinct(cell) || mean == 0) continue;
      places_.push_back(cell);
      cells_.push_back({table.counts[cell], std::log(mean), effects_of(cell)});
    }
  }

  /// With no effects on the diagonal, one, or one for each level.
  [[nodiscard]] MixingModel fit(std::string name, std::vector<std::string> effects) const {
    std::vector<LogLinearCell> cells = cells_;
    for (std::size_t at = 0; at < cells.size() && !effects.empty(); ++at) {
      if (is_within(places_[at]))
        cells[at].effects.push_back(margins_ + (effects.size() > 1 ? places_[at] / size_ : 0));
    }
    const LogLinearFit found = fit_log_linear(cells, margins_ + std::ssize(effects));
    MixingModel model = summarise(std::move(name), found.fitted, found.parameters);
    model.effects = std::move(effects);
    model.estimate.assign(found.estimate.begin() + margins_, found.estimate.end());
    model.std_error.assign(found.std_error.begin() + margins_, found.std_error.end());
    return model;
  }

  [[nodiscard]] MixingModel saturate() const {
    std::vector<double> counts(cells_.size());
    std::ranges::transform(cells_, counts.begin(), &LogLinearCell::count);
    return summarise("saturated", counts, counts.size());
  }

  [[nodiscard]] double share_of_sparse_cells() const {
    const auto sparse = std::ranges::count_if(cells_, [](const LogLinearCell& cell) { return cell.offset < 0; });
    return static_cast<double>(sparse) / static_cast<double>(cells_.size());
  }

 private:
  [[nodiscard]] bool is_within(Eigen::Index cell) const { return cell / size_ == cell % size_; }

  [[nodiscard]] MixingModel summarise(std::string name, const std::vector<double>& means,
                                      std::size_t parameters) const {
    MixingModel model;
    model.name = std::move(name);
    model.fitted.resize(table_.counts.size());
    model.aic = 2 * static_cast<double>(parameters);
    for (std::size_t at = 0; at < cells_.size(); ++at) {
      const double count = cells_[at].count;
      model.fitted[places_[at]] = means[at];
      if (table_.symmetric) model.fitted[(places_[at] % size_ * size_) + (places_[at] / size_)] = means[at];
      model.deviance += cell_deviance(count, means[at]);
      model.aic += 2 * (means[at] + std::lgamma(count + 1) - (count > 0 ? count * std::log(means[at]) : 0));
    }
    model.df = cells_.size() - parameters;
    model.p = chi_square_p(model.deviance, model.df);
    model.p_over_previous = std::nan("");
    return model;
  }

  const MixingTable& table_;
  Eigen::Index size_;
  Eigen::Index margins_;
  Indices places_;  ///< of the cells in the table
  std::vector<LogLinearCell> cells_;
};

void explain_missing_effects(const MixingModel& model, Observer& observer) {
  std::vector<std::string> infinite;
  std::vector<std::string> unknown;
  for (std::size_t effect = 0; effect < model.effects.size(); ++effect) {
    if (std::isinf(model.estimate[effect])) infinite.push_back(model.effects[effect]);
    if (std::isnan(model.estimate[effect])) unknown.push_back(model.effects[effect]);
  }
  if (!infinite.empty()) {
    observer.warn(fmt::format("In the {} model, empty cells make the homophily infinite for: {}.", model.name,
                              list_names(infinite)));
  }
  if (!unknown.empty()) {
    observer.note(fmt::format("In the {} model, the table cannot tell homophily from the number of ties for: {}.",
                              model.name, list_names(unknown)));
  }
}

}  // namespace

std::vector<MixingModel> fit_mixing_models(const MixingTable& table, Observer& observer) {
  if (table.ties() == 0) throw InputError("There are no ties, so there is no mixing to model.");
  const MixingDesign design(table);
  std::vector<MixingModel> models{design.fit("independence", {}), design.fit("uniform", {"all"}),
                                  design.fit("differential", table.levels), design.saturate()};
  for (std::size_t place = 1; place < models.size(); ++place) {
    const MixingModel& previous = models[place - 1];
    MixingModel& model = models[place];
    model.p_over_previous = chi_square_p(previous.deviance - model.deviance, previous.df - model.df);
    explain_missing_effects(model, observer);
  }
  if (const double sparse = design.share_of_sparse_cells(); sparse > 0.2) {
    observer.warn(
        fmt::format("{:.0f}% of the cells expect less than one tie, so the p-values of fit are rough. "
                    "Those that compare two models hold better.",
                    100 * sparse));
  }
  return models;
}

}  // namespace ergmpi
