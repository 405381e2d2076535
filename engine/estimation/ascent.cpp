#include "engine/estimation/ascent.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/estimation/diagnosis.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "engine/sampling/settle.hpp"

namespace ergmpi {
namespace {

using Status = FitSampler::Status;

/// Reweighting over a squared distance d keeps about exp(-d) of the effective draws.
constexpr double farthest_reweighting = 0.3;
constexpr double largest_rhat = 1.1;

class Ascent {
 public:
  Ascent(Fitting& fitting, FitSampler& sampler) : fitting_(fitting), fit_(fitting.fit), sampler_(sampler) {}

  std::optional<FitFailure> run(double first_distance) {
    constexpr int most_iterations = 60;
    sampler_.set_patience(1);
    double moved = 0;
    const ChainGroup& chains = sampler_.groups().front();
    const double most_proposals = static_cast<double>(fit_.proposals) +
                                  (8 * static_cast<double>(chains.size()) * longest_window(fitting_.model, chains));
    int iteration = 0;
    for (; iteration < most_iterations; ++iteration) {
      // Only slow mixing ends the search early: a high --precision may spend any amount.
      if (static_cast<double>(fit_.proposals) > most_proposals && mixes_slower_than(0.01) && iteration > 6) break;
      fitting_.observer.progress("estimating", 0);
      Status status = sampler_.begin(fit_.taper, moved, size_);
      const Verdict verdict = grow_sample(status, anchor_ ? (1.5 * anchor_->distance) + 1 : first_distance);
      if (verdict == Verdict::converged) return std::nullopt;
      if (status != Status::ran_away) fit_.iterations.push_back(sampler_.record());
      if (verdict == Verdict::move_on) {
        anchor_here(moved);
      } else if (anchor_) {
        retreat(*anchor_, status, moved);
      } else {
        return loss(status);
      }
      moved = std::min(anchor_->distance, radius_);
      fitting_.advance(anchor_->moved, anchor_->step * (moved / std::max(anchor_->distance, 1e-300)));
    }
    throw not_converged(fitting_, fmt::format("after {} iterations the coefficients still move", iteration),
                        sampler_.simulated_statistics());
  }

 private:
  enum class Verdict : std::uint8_t { converged, move_on, lost };

  /// The last coefficients that gave a sound sample, and the step that it suggested.
  struct Anchor {
    std::vector<double> coefficients;
    FitSampler::Networks networks;
    Indices moved;
    Vector step;
    double distance;
  };

  void anchor_here(double moved) {
    radius_ *= 1.5;
    // A whole step that leaves much of the distance has followed the sample's noise.
    const bool followed_noise = anchor_ && moved == anchor_->distance && distance_ > moved / 2;
    if (distance_ < 1.5 || followed_noise) size_ = std::min(2 * size_, 12.0);
    anchor_ = {fit_.estimate, sampler_.networks(), fitting_.free, step_, distance_};
  }

  void retreat(const Anchor& anchor, Status status, double moved) {
    constexpr int most_retreats = 6;
    retreats_ += status == Status::unmixed ? 3 : 1;
    if (retreats_ > most_retreats) throw loss(status);
    radius_ = moved / 3;
    fit_.estimate = anchor.coefficients;
    sampler_.restore(anchor.networks);
    sampler_.expect_change(status == Status::unmixed ? 0 : 1);
  }

  /// Prefers the reweighted sample's own maximum to the normal step, if it is not much farther.
  Maximum refine_step(const SampleLikelihood& likelihood) {
    Maximum maximum = maximise([&](const Vector& step) { return likelihood.at(step); }, Vector::Zero(step_.size()), 30);
    // A profile that is not concave here has no maximum either, but that says nothing of an edge.
    if (!maximum.found() && is_large() && fitting_.profile == nullptr) note_edge(maximum);
    if (maximum.found() && likelihood.length_of(maximum.at) < (2 * distance_) + 0.1) {
      step_ = maximum.at;
      distance_ = likelihood.length_of(step_);
    }
    return maximum;
  }

  Verdict grow_sample(Status& status, double farthest) {
    while (status == Status::sound) {
      const SampleLikelihood likelihood = sampler_.likelihood(fitting_.free);
      if (find_dependence(likelihood.covariance())) return Verdict::lost;
      step_ = likelihood.normal_step();
      distance_ = likelihood.length_of(step_);
      const double noise = likelihood.noise();
      if (distance_ > farthest + (2 * std::sqrt(noise))) return Verdict::lost;
      if (distance_ > 1 + std::sqrt(noise)) return Verdict::move_on;

      const Maximum maximum = refine_step(likelihood);
      const double shortfall = maximum.found() ? shortfall_of(likelihood, maximum) : 3;
      if (should_move(noise, shortfall) && (maximum.found() || is_large())) return Verdict::move_on;
      if (shortfall <= 1) return conclude(likelihood, maximum);
      if (mixes_slower_than(0.5)) status = Status::unmixed;
      if (status != Status::sound) break;
      fitting_.observer.progress("estimating", 1 / shortfall);
      status = sampler_.extend(shortfall > 4 ? std::min(3.0, shortfall / 2) : std::max(1.02 * shortfall, 1.06));
    }
    return Verdict::lost;
  }

  /// How many times larger the sample must be.
  [[nodiscard]] double shortfall_of(const SampleLikelihood& likelihood, const Maximum& maximum) const {
    const FitOptions& options = fitting_.options;
    const Draws& draws = sampler_.draws();
    const Vector variances = invert_symmetric(maximum.expansion.information).diagonal();
    const Vector errors = likelihood.mc_errors(maximum);
    const double worst = errors.size() == 0 ? 0 : errors.cwiseAbs2().cwiseQuotient(variances).maxCoeff();
    const double shortfall =
        std::max({worst / std::pow(options.precision, 2), wanted_draws() / sampler_.effective_draws(),
                  static_cast<double>(options.draws.value_or(0)) / static_cast<double>(draws.total())});
    if (shortfall > 1) return shortfall;
    const auto agree = [&](Eigen::Index k) {
      return !(split_rhat(draws.series(k), draws.chains.size()) > largest_rhat);
    };
    return std::ranges::all_of(fitting_.free, agree) ? shortfall : 1.5;
  }

  /// Enough that the standard errors hold, and that each chain can show whether it agrees with the others.
  [[nodiscard]] double wanted_draws() const {
    const double for_errors = std::clamp(1 / std::pow(fitting_.options.precision, 2), 50.0, 400.0);
    return std::max(for_errors, 12 * static_cast<double>(fitting_.options.sampling.chains));
  }

  [[nodiscard]] bool is_large() const {
    return sampler_.effective_draws() > 150 + (4 * static_cast<double>(fitting_.free.size()));
  }

  /// Whether reweighting from here would waste more draws than the sample holds.
  [[nodiscard]] bool should_move(double noise, double shortfall) const {
    const double squared = distance_ * distance_;
    // The sample is linear in a decay only to first order, so the last step of one must be short.
    const double limit = fitting_.free == fitting_.free_but_decays() ? farthest_reweighting : farthest_reweighting / 3;
    if (shortfall <= 1) return squared > limit;
    return squared - (2 * noise) > std::min(std::log1p(1 / shortfall), 0.8 * limit);
  }

  [[nodiscard]] bool mixes_slower_than(double share_of_longest) const {
    return sampler_.autocorrelation_times().front() >
           share_of_longest * longest_window(fitting_.model, sampler_.groups().front());
  }

  /// The observed statistics are close to a large sample's mean and yet on its edge. Three times is no accident.
  void note_edge(const Maximum& maximum) {
    if (++times_on_edge_ < 3) return;
    if (maximum.kind == Maximum::Kind::flat) throw not_identified(fitting_, fitting_.free, maximum.direction);
    throw receding(fitting_, fitting_.free, maximum.direction);
  }

  /// A small, early sample may have pushed a decay to its limit by chance. The final one must agree.
  bool releases_decay() {
    constexpr int most_releases = 3;
    for (const Eigen::Index decay : fitting_.decays_at_limit()) {
      Indices wider = fitting_.free;
      const auto place = std::ranges::lower_bound(wider, decay) - wider.begin();
      wider.insert(wider.begin() + place, decay);
      const SampleLikelihood likelihood = sampler_.likelihood(wider);
      if (releases_ == most_releases || find_dependence(likelihood.covariance())) continue;
      const Vector step = likelihood.normal_step();
      if (step[place] * fit_.estimate[decay - 1] <= 0) continue;
      ++releases_;
      fitting_.free = wider;
      step_ = step;
      distance_ = likelihood.length_of(step);
      return true;
    }
    return false;
  }

  Verdict conclude(const SampleLikelihood& likelihood, const Maximum& maximum) {
    if (releases_decay()) return Verdict::move_on;
    const Indices free = fitting_.free;
    fitting_.advance(free, maximum.at);
    const auto at_limit = [&](const Decay& decay) {
      return fit_.estimate[decay.index] == decay.lowest && std::ranges::binary_search(free, decay.index);
    };
    if (std::ranges::any_of(fitting_.model.decays(), at_limit)) {
      step_.setZero();  // the step was cut short; go on from where it ended
      return Verdict::move_on;
    }
    fitting_.set_covariance(invert_symmetric(maximum.expansion.information));
    fit_.mc_error = fitting_.coefficient_errors(likelihood.mc_errors(maximum));
    fit_.sample = sampler_.record();
    fit_.iterations.push_back(fit_.sample);
    fit_.summaries = summarise(fit_.sample.draws);
    return Verdict::converged;
  }

  [[nodiscard]] FitFailure loss(Status status) const {
    const std::vector<double> simulated = sampler_.simulated_statistics();
    switch (status) {
      case Status::ran_away:
        return degenerate(fitting_, "near the estimate the chains run away to many times the observed ties", simulated);
      case Status::unmixed:
        return degenerate(fitting_, "near the estimate the chains stay apart, in networks of different kinds",
                          simulated);
      default:
        return degenerate(fitting_, "near the estimate the chains jump to networks unlike the observed one", simulated);
    }
  }

  Fitting& fitting_;
  Fit& fit_;
  FitSampler& sampler_;
  std::optional<Anchor> anchor_;
  Vector step_;
  double distance_ = 0;
  double radius_ = 2;
  double size_ = 1.5;  ///< of the next sample at its start
  int retreats_ = 0;
  int releases_ = 0;
  int times_on_edge_ = 0;
};

}  // namespace

std::optional<FitFailure> ascend(Fitting& fitting, FitSampler& sampler, double first_distance) {
  return Ascent(fitting, sampler).run(first_distance);
}

}  // namespace ergmpi
