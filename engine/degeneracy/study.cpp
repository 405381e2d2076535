#include "engine/degeneracy/study.hpp"

#include <algorithm>
#include <utility>

#include "engine/degeneracy/open_dyads.hpp"
#include "engine/degeneracy/replicate_tasks.hpp"
#include "engine/degeneracy/sweep.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

/// Replicates in one task: few if a fit has to sample, and otherwise enough to pay for setting up their draws.
std::size_t block_length(const Model& model, const StudyPlan& plan) {
  const bool independent = model.dependence() != Dependence::general && !model.constraints().dyad_dependent();
  const bool samples = std::ranges::any_of(plan.estimators, [&](const FitOptions& options) {
    return options.method == Method::mple ? options.godambe : options.method != Method::exact && !independent;
  });
  return samples ? 8 : 128;
}

/// Blocks of replicates are numbered through the points of one row after another, and a shard takes a run of them.
class Study {
 public:
  Study(const Shared<Model>& model, const StudyPlan& plan, Team& team, Observer& observer, const StudySink& sink)
      : model_(model),
        plan_(plan),
        team_(team),
        observer_(observer),
        sink_(sink),
        rows_(plan.grid, *model, OpenDyads::are_independent(*model, plan.grid.coefficients(0))),
        length_(block_length(*model, plan)),
        per_point_((plan.replicates + length_ - 1) / length_),
        first_(plan.shard.begin(plan.grid.size() * per_point_)),
        last_(plan.shard.end(plan.grid.size() * per_point_)) {}

  /// In batches of rows, so that memory does not grow with the grid.
  void run() {
    constexpr std::size_t most_points = 16384;
    std::vector<Point> points;
    for (std::size_t row = 0, block = 0; row < rows_.size() && block < last_; ++row) {
      const GridRow grid_row = rows_[row];
      for (std::size_t place = 0; place < grid_row.tilts.size(); ++place, block += per_point_) {
        if (std::min(block + per_point_, last_) <= std::max(block, first_)) continue;
        points.push_back({grid_row.point(place), row, place, grid_row.tilts[place], block});
      }
      if (points.empty()) continue;
      const bool many = points.size() >= most_points || row - points.front().row >= 1024;
      if (many || row + 1 == rows_.end_of_decays(row) || block >= last_) run_batch(std::exchange(points, {}));
    }
  }

 private:
  struct Point {
    std::size_t number;
    std::size_t row;
    std::size_t place;
    double tilt;
    std::size_t first_block;
  };

  void run_batch(const std::vector<Point>& points) {
    if (plan_.exact) {
      const Urn::Recipe recipe{model_->spec(), plan_.grid.coefficients(points.front().number)};
      if (!urn_ || !model_->decays().empty()) urn_ = team_.share<Urn>(recipe);
      const auto task = [](const Point& /*point*/, Refitter refitter, std::size_t count) {
        return ExactReplicates{std::move(refitter), count};
      };
      farm_blocks(*urn_, points, task, [](const Point& /*point*/) { return true; });
      return;
    }
    std::vector<SampledRow> sampled;
    const std::size_t first_row = points.front().row;
    sample_rows(model_, rows_, first_row, points.back().row + 1, plan_.effort,
                TieScale::of(model_->shape().dyad_count(), 1), team_, observer_,
                [&](const GridRow& /*row*/, SampledRow found) { sampled.push_back(std::move(found)); });
    const auto task = [&](const Point& point, Refitter refitter, std::size_t count) {
      return SampledReplicates::of(std::move(refitter), count, sampled[point.row - first_row], point.tilt);
    };
    farm_blocks(model_, points, task,
                [&](const Point& point) { return sampled[point.row - first_row].points[point.place].trusted; });
  }

  void farm_blocks(const auto& context, const std::vector<Point>& points, auto task, auto trusted) {
    const std::size_t begin = std::max(first_, points.front().first_block);
    const std::size_t end = std::min(last_, points.back().first_block + per_point_);
    const auto locate = [&](std::size_t done) {
      const Point& point = points[(begin + done - points.front().first_block) / per_point_];
      return std::pair(point, (begin + done - point.first_block) * length_);
    };
    const auto make = [&](std::size_t done) {
      const auto [point, first] = locate(done);
      const Seed seed = plan_.effort.seed.then("replicates").then(point.number).then(first);
      return task(point, Refitter{plan_.grid.coefficients(point.number), plan_.estimators, seed},
                  std::min(length_, plan_.replicates - first));
    };
    team_.farm(context, end - begin, make, [&](std::size_t done, const Replicates& replicates) {
      const auto [point, first] = locate(done);
      sink_(point.number, first, trusted(point), replicates);
      observer_.progress("refitting",
                         static_cast<double>(begin + done + 1 - first_) / static_cast<double>(last_ - first_));
    });
  }

  const Shared<Model>& model_;
  const StudyPlan& plan_;
  Team& team_;
  Observer& observer_;
  const StudySink& sink_;
  GridRows rows_;
  std::size_t length_;
  std::size_t per_point_;
  std::size_t first_;
  std::size_t last_;
  std::optional<Shared<Urn>> urn_;
};

}  // namespace

bool is_quickly_drawn(const Model& model) {
  constexpr double most_specimens = 0x1p22;  // every rank holds them
  return is_quickly_enumerated(model) && model.from_structure<EnumerationPlan>().visits <= most_specimens;
}

void require_drawable(const Model& model) {
  if (model.from_structure<EnumerationPlan>().brief()) return;
  throw InputError(
      "The networks are too many to hold and draw from: --method exact takes 24 free dyads, or 9 undirected or 6 "
      "directed actors who are alike. Use --method sampled.");
}

Method likelihood_method(const Model& model) {
  const bool enumerated_once = model.decays().empty() && is_quickly_enumerated(model);
  return enumerated_once || has_tiny_sample_space(model) ? Method::exact : Method::automatic;
}

void study(const Shared<Model>& model, const StudyPlan& plan, Team& team, Observer& observer, const StudySink& sink) {
  Study(model, plan, team, observer, sink).run();
}

}  // namespace ergmpi
