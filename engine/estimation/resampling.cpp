#include "engine/estimation/resampling.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/estimation/design_sums.hpp"
#include "engine/estimation/dyad_census.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

/// The factors' designs, over one set of rows.
struct DesignByFactor {
  struct Entry {
    std::uint32_t row;
    Design::Count dyads;

    void serialize(auto& archive) { archive(row, dyads); }
  };

  RowSet rows;
  std::vector<std::vector<Entry>> counts;

  void serialize(auto& archive) { archive(rows, counts); }
};

struct FactorDesign {
  std::size_t factor = 0;
  DesignKind kind = DesignKind::dyads;
  std::vector<double> coefficients;

  Design operator()(const Model& model) const {
    const Model& own = model.factors()[factor];
    const DyadCensus census(own, own.ties(), false);
    Design design;
    for (std::size_t block = 0; block < census.blocks(); ++block) {
      design.merge(build_design(own, census, block, kind, coefficients));
    }
    return design;
  }
  void serialize(auto& archive) { archive(factor, kind, coefficients); }
};

/// A run of replicates. It yields the free weights of those that have an estimate, one after another.
struct Refits {
  Seed seed;
  std::size_t count = 0;
  std::vector<double> weights;
  Indices free;

  std::vector<double> operator()(const DesignByFactor& parts) const {
    Random random(seed);
    Design design{parts.rows, {}, {}};
    std::vector<double> trial = weights;
    const auto objective = [&](const Vector& free_weights) {
      for (std::size_t k = 0; k < free.size(); ++k) trial[free[k]] = as_span(free_weights)[k];
      return expand(design, trial).restricted_to(free);
    };
    std::vector<double> estimates;
    for (std::size_t replicate = 0; replicate < count; ++replicate) {
      design.counts.assign(design.rows.size(), {});
      for (std::size_t drawn = 0; drawn < parts.counts.size(); ++drawn) {
        for (const auto& [row, dyads] : parts.counts[random.below(parts.counts.size())]) {
          design.counts[row].tied += dyads.tied;
          design.counts[row].untied += dyads.untied;
        }
      }
      const Maximum maximum = maximise(objective, as_vector(weights)(free));
      if (maximum.found()) estimates.insert(estimates.end(), maximum.at.begin(), maximum.at.end());
    }
    return estimates;
  }
  void serialize(auto& archive) { archive(seed, count, weights, free); }
};

DesignByFactor design_by_factor(const Fitting& fitting, DesignKind kind) {
  DesignByFactor parts;
  double bytes = 0;
  fitting.team.farm(
      fitting.shared, fitting.model.factors().size(),
      [&](std::size_t factor) { return FactorDesign{factor, kind, fitting.fit.estimate}; },
      [&](std::size_t /*factor*/, const Design& design) {
        require_memory(bytes += 3 * design.bytes(), "The bootstrap");
        auto& own = parts.counts.emplace_back();
        for (std::uint32_t row = 0; row < design.counts.size(); ++row) {
          own.push_back({parts.rows.intern(design.rows[row]), design.counts[row]});
        }
      });
  return parts;
}

void warn_of_weak_bootstrap(const Fitting& fitting, std::size_t sound) {
  constexpr std::size_t enough_parts = 10;
  const std::size_t wanted = fitting.options.replicates;
  const char* const parts = fitting.model.network().parts.kind == Parts::Kind::waves ? "waves" : "networks";
  if (sound < wanted) {
    fitting.observer.warn(
        fmt::format("{} of the {} replicates have no estimate, because a coefficient rests on few of the {}. {}",
                    wanted - sound, wanted, parts,
                    2 * sound < wanted ? "There are no standard errors; use --errors godambe." : "They are left out."));
  }
  if (const std::size_t count = fitting.model.factors().size(); count < enough_parts) {
    fitting.observer.warn(fmt::format(
        "A bootstrap over only {} {} tends to give errors that are too small. Prefer --errors godambe, or an MCMLE.",
        count, parts));
  }
}

}  // namespace

void check_bootstrap(const Model& model) {
  if (model.factors().size() < 2) {
    throw InputError("--errors bootstrap resamples two or more modelled networks (--by) or waves (--time).");
  }
  if (!model.decays().empty()) throw InputError("--errors bootstrap needs fixed decays; add fixed=TRUE.");
}

void use_bootstrap_errors(Fitting& fitting, DesignKind kind) {
  constexpr std::size_t run_length = 10;
  Fit& fit = fitting.fit;
  const std::size_t wanted = fitting.options.replicates;
  require_memory(4.0 * sizeof(double) * static_cast<double>(wanted) * static_cast<double>(fit.names.size()),
                 "So many replicates");
  const Seed seed = fitting.options.sampling.seed.then("bootstrap");
  const std::vector<double> weights = fitting.model.weights(fit.estimate);
  std::vector<double> estimates;
  fitting.team.farm(
      fitting.team.share<DesignByFactor>(design_by_factor(fitting, kind)), (wanted + run_length - 1) / run_length,
      [&](std::size_t run) {
        return Refits{seed.then(run), std::min(run_length, wanted - (run * run_length)), weights, fitting.free};
      },
      [&](std::size_t run, const std::vector<double>& more) {
        estimates.insert(estimates.end(), more.begin(), more.end());
        fitting.observer.progress("bootstrap", static_cast<double>(run * run_length) / static_cast<double>(wanted));
      });

  const std::size_t sound = estimates.size() / fitting.free.size();
  fit.replicates.assign(sound * fit.names.size(), Fit::undefined);
  Matrix rows(sound, fitting.free.size());
  for (std::size_t at = 0; at < estimates.size(); ++at) {
    const auto [row, column] = std::div(static_cast<Eigen::Index>(at), rows.cols());
    fit.replicates[(row * fit.names.size()) + fitting.free[column]] = rows(row, column) = estimates[at];
  }
  warn_of_weak_bootstrap(fitting, sound);
  if (2 * sound < wanted || sound < 2) {
    fit.replicates.assign(fit.names.size(), Fit::undefined);
    std::ranges::fill(fit.std_error, Fit::undefined);
    std::ranges::fill(fit.covariance, Fit::undefined);
  } else {
    fitting.set_covariance(covariance_of(rows));
  }
}

}  // namespace ergmpi
