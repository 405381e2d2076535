#include "engine/companions/regress/regress.hpp"

#include <fmt/format.h>

#include "engine/companions/glm/conclusion.hpp"
#include "engine/companions/glm/spectrum.hpp"
#include "engine/companions/regress/pair_sums.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

/// Leaves a sample of plain pairs that is cheap, yet gives an estimate within a few Newton steps of the true one.
std::uint32_t pilot_stride(const PairTable& table) {
  constexpr double pilot_rows = 2e5;
  const double classes = table.classes().count();
  const double stride = std::min(classes * classes / 2 / pilot_rows, classes / 20);
  return stride < 4 ? 1 : static_cast<std::uint32_t>(stride);
}

class Regressor {
 public:
  Regressor(const Shared<PairTable>& table, Team& team, Observer& observer)
      : table_(table), blocks_(table->blocks()), team_(team), observer_(observer) {}

  Regression run(const std::vector<double>& offset_coefficients) {
    Regression result{{table_->response(), table_->names()}, table_->classes().actors().size()};
    GlmFit& fit = result.fit;
    start(offset_coefficients, fit);
    hold_unbounded();
    if (const std::uint32_t stride = pilot_stride(*table_); stride > 1) climb(stride);
    const Maximum maximum = climb(1);
    if (!maximum.found()) {
      fit.diagnosis = diagnose(fit.names, free_, maximum);
      return result;
    }
    const Expansion products =
        sum("Standard errors", [&](PairTable::Block block) { return MultiplyScores{block, at_}; });
    conclude(fit, table_->response(), free_, maximum.expansion, products.restricted_to(free_).information);
    if (!fit.diagnosis.empty()) return result;
    fit.estimate = at_;
    drop_errors_of_single_actors(result);
    judge_errors(result);
    return result;
  }

 private:
  void start(const std::vector<double>& offset_coefficients, GlmFit& fit) {
    const Model& model = table_->periods().front();
    at_ = model.initial_coefficients();
    auto given = offset_coefficients.begin();
    for (Eigen::Index index = 0; index < std::ssize(at_); ++index) {
      fit.offset[index] = model.is_offset(index);
      if (!fit.offset[index]) {
        free_.push_back(index);
        if (fit.names[index] == "edges") at_[index] = table_->response().intercept();
      } else if (model.needs_offset(index)) {
        at_[index] = *given++;
      }
      if (std::isinf(at_[index])) {
        throw InputError("--offset-coef must be finite here. List the dyads that cannot have a tie in --missing.");
      }
    }
  }

  /// A sample of the pairs usually shows that all is well.
  void find_supports() {
    supports_.assign(at_.size(), {});
    const auto is_ordinary = [&](Eigen::Index index) {
      return supports_[index].bounded_below && supports_[index].bounded_above && !supports_[index].has_hub();
    };
    for (const std::uint32_t stride : {pilot_stride(*table_), 1U}) {
      if (std::ranges::all_of(free_, is_ordinary)) break;
      team_.farm(
          table_, blocks_.size(), [&](std::size_t k) { return FindSupports{blocks_[k], at_, stride}; },
          [&](std::size_t /*k*/, const std::vector<Support>& part) {
            for (std::size_t index = 0; index < part.size(); ++index) supports_[index].add(part[index]);
          });
    }
  }

  /// Stops estimating the coefficients with just those bounds. Returns whether there were any.
  bool hold(bool below, bool above, double value, std::string_view reason) {
    std::vector<std::string> held;
    std::erase_if(free_, [&](Eigen::Index index) {
      if (supports_[index].bounded_below != below || supports_[index].bounded_above != above) return false;
      at_[index] = value;
      held.push_back(table_->names()[index]);
      return true;
    });
    if (!held.empty()) observer_.warn(fmt::format("{}: {}.", reason, list_names(held, 20)));
    return !held.empty();
  }

  void hold_unbounded() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    find_supports();
    const bool falls =
        hold(false, true, -infinity, "Some dyads are predicted perfectly, and left out, by a coefficient of -Inf");
    const bool rises =
        hold(true, false, infinity, "Some dyads are predicted perfectly, and left out, by a coefficient of +Inf");
    if (falls || rises) find_supports();
    hold(false, false, 0, "Held at 0, as the covariate is 0 for every dyad that is fitted");
  }

  Expansion sum(std::string_view stage, auto make) {
    Expansion total(std::ssize(at_));
    team_.farm(
        table_, blocks_.size(), [&](std::size_t k) { return make(blocks_[k]); },
        [&](std::size_t k, const Expansion& part) {
          total.add(part);
          observer_.progress(stage, static_cast<double>(k + 1) / static_cast<double>(blocks_.size()));
        });
    return total;
  }

  [[nodiscard]] std::vector<double> with_free(const Vector& values) const {
    std::vector<double> all = at_;
    for (std::size_t k = 0; k < free_.size(); ++k) all[free_[k]] = as_span(values)[k];
    return all;
  }

  /// Moves to the maximum, if there is one.
  Maximum climb(std::uint32_t stride) {
    const auto objective = [&](const Vector& values) {
      const auto task = [&, all = with_free(values)](PairTable::Block block) {
        return ExpandPairs{block, all, stride};
      };
      return as_objective(sum(stride > 1 ? "Starting values" : "Newton steps", task), free_, table_->response());
    };
    Maximum maximum = maximise(objective, as_vector(at_)(free_));
    if (maximum.found()) at_ = with_free(maximum.at);
    return maximum;
  }

  /// One actor's rows are a single cluster, whose score is 0 at the maximum, so their spread cannot be estimated.
  /// Beside a term for nearly every actor, the intercept is that of the one who is left.
  void drop_errors_of_single_actors(Regression& result) {
    const auto has_hub = [&](Eigen::Index index) { return supports_[index].has_hub(); };
    const bool fixed_effects = 2 * static_cast<std::size_t>(std::ranges::count_if(free_, has_hub)) >= result.actors;
    std::vector<std::string> dropped;
    std::erase_if(free_, [&](Eigen::Index index) {
      if (!has_hub(index) && !(fixed_effects && result.fit.names[index] == "edges")) return false;
      dropped.push_back(result.fit.names[index]);
      for (std::size_t other = 0; other < at_.size(); ++other) {
        result.fit.robust_vcov[(index * at_.size()) + other] = GlmFit::undefined;
        result.fit.robust_vcov[(other * at_.size()) + index] = GlmFit::undefined;
      }
      return true;
    });
    if (dropped.empty()) return;
    observer_.warn(
        fmt::format("A term that rests on one actor has no dyadic standard error: {}.", list_names(dropped)));
  }

  void judge_errors(Regression& result) {
    if (free_.empty()) return;
    result.least_eigenvalue = least_eigenvalue(covariance_among(result.fit.robust_vcov, free_));
    const std::vector<double> errors = standard_errors(result.fit.robust_vcov);
    std::vector<std::string> without;
    for (const Eigen::Index index : free_) {
      if (std::isnan(errors[index])) without.push_back(result.fit.names[index]);
    }
    if (!without.empty()) {
      observer_.warn(fmt::format(
          "The dyadic variance is not positive for {}, so there is no standard error. That happens to a term that "
          "rests on few actors; 'ergmpi ame' models the actors' effects instead.",
          list_names(without)));
    } else if (result.least_eigenvalue <= 0) {
      observer_.warn(
          "The dyadic covariance is not positive definite, as is common with few actors. Use it for one coefficient at "
          "a time, not to test several at once.");
    }
  }

  const Shared<PairTable>& table_;
  std::vector<PairTable::Block> blocks_;
  Team& team_;
  Observer& observer_;
  std::vector<double> at_;
  Indices free_;
  std::vector<Support> supports_;
};

}  // namespace

Regression regress(const Shared<PairTable>& table, const std::vector<double>& offset_coefficients, Team& team,
                   Observer& observer) {
  const auto size = static_cast<double>(table->names().size());
  require_memory(12 * size * size * sizeof(double), fmt::format("A regression with {} coefficients", size));
  return Regressor(table, team, observer).run(offset_coefficients);
}

}  // namespace ergmpi
