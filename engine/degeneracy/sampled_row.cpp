#include "engine/degeneracy/sampled_row.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/degeneracy/open_dyads.hpp"
#include "engine/degeneracy/opposed_chains.hpp"

namespace ergmpi {
namespace {

struct RowTask {
  GridRow row;
  RowEffort effort;
  TieScale scale;

  SampledRow run(const Shared<Model>& model, Team& team, Observer& observer) const {
    RowEffort own = effort;
    own.seed = effort.seed.then("row").then(row.first_point);
    const auto method = OpenDyads::are_independent(*model, row.coefficients) ? climb_row : run_opposed_chains;
    return method(model, row, own, scale, team, observer);
  }
  SampledRow operator()(const Model& model) const {
    Team alone;
    Observer silent;
    return run(Shared<Model>(std::make_shared<const Model>(model)), alone, silent);
  }
  void serialize(auto& archive) { archive(row, effort, scale); }
};

}  // namespace

double RowEffort::growth(double relative_error) const {
  return std::clamp(1.5 * std::pow(relative_error / precision, 2), 3.0, 16.0);
}

void sample_rows(const Shared<Model>& model, const GridRows& rows, std::size_t begin, std::size_t end,
                 const RowEffort& effort, const TieScale& scale, Team& team, Observer& observer, const RowSink& sink) {
  constexpr std::size_t many_rows = 16;
  const auto make = [&](std::size_t done) { return RowTask{rows[begin + done], effort, scale}; };
  const auto take = [&](std::size_t done, SampledRow sampled) {
    sink(rows[begin + done], std::move(sampled));
    observer.progress("sampling", static_cast<double>(done + 1) / static_cast<double>(end - begin));
  };
  if (end - begin >= many_rows) {
    team.farm(model, end - begin, make, take);
    return;
  }
  Observer silent;
  for (std::size_t done = 0; done < end - begin; ++done) {
    take(done, make(done).run(model, team, end - begin == 1 ? observer : silent));
  }
}

}  // namespace ergmpi
