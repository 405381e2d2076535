#include "io/result/study_record.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace ergmpi {
namespace {

/// A summary with no figures yet.
StudySummary read_study_heading(const Group& study) {
  StudySummary summary;
  summary.heading = read_grid_heading(study);
  summary.estimators = study.read<std::string>("estimators");
  summary.replicates = study.get<std::size_t>("replicates");
  return summary;
}

RecordLayout replicate_layout(const Group& study) {
  const StudySummary summary = read_study_heading(study);
  const std::size_t size = summary.heading.names.size();
  const std::size_t estimators = summary.estimators.size();
  return {summary.heading.grid.size() * summary.replicates,
          {{"replicates/statistics", {size}},
           {"replicates/outcome", {estimators}, Element::uint8},
           {"replicates/estimate", {estimators, size}},
           {"replicates/std_error", {estimators, size}},
           {"replicates/trusted", {}, Element::uint8}}};
}

/// The replicates of one point so far.
class PointTally {
 public:
  PointTally(std::vector<double> truth, std::size_t estimators)
      : truth_(std::move(truth)), accuracies_(estimators * truth_.size()), outcomes_(estimators * refit_names.size()) {}

  void add(std::size_t estimator, std::size_t outcome, const double* estimates, const double* std_errors) {
    ++outcomes_.at((estimator * refit_names.size()) + outcome);
    for (std::size_t k = 0; k < truth_.size() && static_cast<Refit>(outcome) == Refit::estimated; ++k) {
      accuracies_[(estimator * truth_.size()) + k].add(estimates[k] - truth_[k], std_errors[k]);
    }
  }

  [[nodiscard]] std::vector<double> record(double replicates, bool trusted) const {
    std::vector<double> values = truth_;
    for (const auto figure : {&Accuracy::bias, &Accuracy::bias_mc_error, &Accuracy::rmse, &Accuracy::coverage}) {
      for (const Accuracy& accuracy : accuracies_) values.push_back((accuracy.*figure)());
    }
    for (std::size_t estimated = 0; estimated < outcomes_.size(); estimated += refit_names.size()) {
      values.push_back((replicates - outcomes_[estimated]) / replicates);
    }
    for (const double count : outcomes_) values.push_back(count / replicates);
    values.push_back(trusted ? 1 : 0);
    return values;
  }

 private:
  std::vector<double> truth_;
  std::vector<Accuracy> accuracies_;
  std::vector<double> outcomes_;
};

/// From the stored replicates, in their order, so that merged shards give the same bits as one job.
void summarise_replicates(const Group& study, Observer& observer) {
  constexpr std::size_t at_a_time = 4096;
  const StudySummary summary = read_study_heading(study);
  const CoefficientGrid& grid = summary.heading.grid;
  const std::size_t size = grid.base.size();
  const std::size_t estimators = summary.estimators.size();
  const Extent each{estimators, size};
  RecordTable table(study, {grid.size(),
                            {{"coefficients", {size}},
                             {"bias", each},
                             {"bias_mc_error", each},
                             {"rmse", each},
                             {"coverage", each},
                             {"p_no_estimate", {estimators}},
                             {"outcome_shares", {estimators, refit_names.size()}},
                             {"trusted", {}, Element::uint8}}});

  const std::size_t records = grid.size() * summary.replicates;
  PointTally tally(grid.coefficients(0), estimators);
  std::size_t untrusted = 0;
  for (std::size_t first = 0; first < records; first += at_a_time) {
    const std::size_t count = std::min(at_a_time, records - first);
    const auto outcomes = study.read_rows<std::uint8_t>("replicates/outcome", first, count);
    const auto estimates = study.read_rows<double>("replicates/estimate", first, count);
    const auto std_errors = study.read_rows<double>("replicates/std_error", first, count);
    const auto trusted = study.read_rows<std::uint8_t>("replicates/trusted", first, count);
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t fit = row * estimators; fit < (row + 1) * estimators; ++fit) {
        tally.add(fit % estimators, outcomes[fit], &estimates[fit * size], &std_errors[fit * size]);
      }
      if ((first + row + 1) % summary.replicates != 0) continue;
      const std::size_t point = (first + row) / summary.replicates;
      table.put(point, tally.record(static_cast<double>(summary.replicates), trusted[row] != 0));
      untrusted += trusted[row] != 0 ? 0 : 1;
      tally = PointTally(grid.coefficients(point + 1), estimators);
    }
  }
  table.flush();
  if (untrusted == 0) return;
  observer.warn(fmt::format(
      "At {} of the {} points the networks may not come from the right mixture of modes, so these are not trusted. A "
      "larger --max-proposals may settle them.",
      untrusted, grid.size()));
}

}  // namespace

const GridResultKind study_result{"study", replicate_layout, summarise_replicates};

void write_study_heading(const Group& study, const std::vector<std::string>& estimators, std::size_t replicates) {
  study.set("replicates", replicates);
  study.write("estimators", estimators);
  study.write("outcomes", std::vector<std::string>(refit_names.begin(), refit_names.end()));
  static_cast<void>(study.create_group("replicates"));
}

std::vector<double> study_records(const Replicates& replicates, std::size_t estimators, bool trusted) {
  const std::size_t count = replicates.outcomes.size() / estimators;
  std::vector<double> records;
  for (std::size_t replicate = 0; replicate < count; ++replicate) {
    const auto append = [&](const auto& all) {
      const std::size_t width = all.size() / count;
      for (const auto value : std::span(all).subspan(replicate * width, width))
        records.push_back(static_cast<double>(value));
    };
    append(replicates.statistics);
    append(replicates.outcomes);
    append(replicates.estimates);
    append(replicates.std_errors);
    records.push_back(trusted ? 1 : 0);
  }
  return records;
}

StudySummary read_study_summary(const Group& study) {
  StudySummary summary = read_study_heading(study);
  const std::size_t points = summary.heading.grid.size();
  const std::size_t fits = points * summary.estimators.size();
  const std::size_t figures = fits * summary.heading.names.size();
  summary.bias = study.read<double>("bias", figures);
  summary.bias_mc_error = study.read<double>("bias_mc_error", figures);
  summary.rmse = study.read<double>("rmse", figures);
  summary.coverage = study.read<double>("coverage", figures);
  summary.p_no_estimate = study.read<double>("p_no_estimate", fits);
  summary.outcome_shares = study.read<double>("outcome_shares", fits * refit_names.size());
  summary.trusted = study.read_flags("trusted", points);
  return summary;
}

}  // namespace ergmpi
