#include "drivers/common/grid_options.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "drivers/common/dry_run.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/frame/words.hpp"
#include "engine/degeneracy/sampled_row.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

void require_few_points(double points) {
  if (points <= max_grid_points) return;
  throw InputError(fmt::format("The grid has {:.0f} points or more, and the limit is 10 million.", points));
}

std::vector<double> evenly_spaced(double from, double to, std::size_t count) {
  std::vector<double> values(count, from);
  for (std::size_t step = 1; step < count; ++step) {
    const double value = std::lerp(from, to, static_cast<double>(step) / static_cast<double>(count - 1));
    // Rounded, so that -1:1:21 holds 0 and 0.1 and not their neighbours.
    const bool is_zero = std::abs(value) < 1e-14 * std::abs(from);
    values[step] = is_zero ? 0 : std::strtod(fmt::format("{:.14g}", value).c_str(), nullptr);
  }
  return values;
}

CoefficientGrid::Axis read_axis(const std::string& text, const Model& model) {
  const std::size_t equals = text.rfind('=');
  const std::vector<std::string> range = split_words(std::string_view(text).substr(equals + 1), ':');
  if (equals == std::string::npos || (range.size() != 1 && range.size() != 3) || range[0].empty()) {
    throw InputError(fmt::format("--grid takes NAME=FROM:TO:COUNT or NAME=a,b,c, not '{}'.", text));
  }
  const std::string name(trim_blanks(std::string_view(text).substr(0, equals)));
  const auto named = std::ranges::find(model.names(), name);
  if (named == model.names().end()) {
    throw InputError(fmt::format("--grid: the model has no statistic '{}'. It has {}.{}", name,
                                 list_names(model.names(), 20), suggest(name, model.names())));
  }
  CoefficientGrid::Axis axis{static_cast<std::size_t>(named - model.names().begin()), {}};
  axis.values = range.size() == 1 ? parse_numbers("grid", range[0])
                                  : std::vector{parse_number("grid", range[0]), parse_number("grid", range[1])};
  if (axis.values.empty() || !std::ranges::all_of(axis.values, [](double value) { return std::abs(value) < 1e6; })) {
    throw InputError(
        fmt::format("--grid needs finite numbers, under a million in size, for {}. An infinite coefficient can be "
                    "given with --coef.",
                    name));
  }
  if (range.size() == 1) return axis;
  const std::uint64_t count = parse_whole("grid", range[2]);
  if (count == 0 || (count == 1 && axis.values[0] != axis.values[1])) {
    throw InputError(fmt::format("In --grid {}, the last number is how many values there are: at least 2.", text));
  }
  require_few_points(static_cast<double>(count));
  axis.values = evenly_spaced(axis.values[0], axis.values[1], count);
  return axis;
}

/// Along edges and the last other statistic, which tends to be the one that makes a model degenerate.
std::vector<CoefficientGrid::Axis> axes_around_fit(const Options& options, const Model& model) {
  const Group result = open_model_result(options.required("from"));
  const Fit fit = result.has("fit") ? read_fit(result) : Fit{};
  std::vector<CoefficientGrid::Axis> axes;
  for (std::size_t index = 0; index < model.size() && fit.names == model.names(); ++index) {
    const double reach = 3 * fit.std_error[index];
    if (!std::isfinite(reach) || std::ranges::count(model.decays(), index, &Decay::index) > 0) continue;
    if (!axes.empty() && fit.names[index] != "edges" && fit.names[axes.back().coefficient] != "edges") axes.pop_back();
    axes.push_back({index, evenly_spaced(fit.estimate[index] - reach, fit.estimate[index] + reach, 7)});
  }
  return axes;
}

/// NaN where nothing was given.
std::vector<double> given_base(const Options& options, const Model& model, Session& session, bool all_on_axes) {
  if (options.has("coef") || (options.has("from") && !all_on_axes)) {
    const SimulationOptions given = read_simulation_options(options, model, session);
    if (given.taper.active()) throw InputError("The fit in --from is tapered, and only plain models can be mapped.");
    return given.coefficients;
  }
  std::vector<double> base(model.size(), NAN);
  for (const Decay& decay : model.decays()) base[decay.index] = decay.start;
  const std::vector<double> offsets = options.numbers("offset-coef");
  if (offsets.empty()) return base;
  check_offset_coefficients(offsets, model);
  for (std::size_t index = 0, next = 0; index < model.size(); ++index) {
    if (model.is_offset(index)) base[index] = offsets[next++];
  }
  return base;
}

void require_sound_coefficients(const CoefficientGrid& grid, const Model& model) {
  std::vector<double> least = grid.base;
  for (const auto& [coefficient, values] : grid.axes) least[coefficient] = std::ranges::min(values);
  std::vector<std::string> unset;
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (std::isnan(least[index])) unset.push_back(model.names()[index]);
  }
  if (!unset.empty()) {
    throw InputError(fmt::format(
        "There is no value for {}. Give each a --grid, as in --grid '{}=-1:1:21', or hold them with --coef or --from.",
        list_names(unset, 20), unset.front()));
  }
  for (const Decay& decay : model.decays()) {
    if (least[decay.index] >= decay.lowest && std::isfinite(least[decay.index])) continue;
    throw InputError(fmt::format("{} must be finite and at least {}.", model.names()[decay.index], decay.lowest));
  }
}

}  // namespace

OptionGroup grid_options() {
  return {"Grid",
          {Option{"grid", Takes::text, "NAME=VALUES",
                  "a statistic's coefficients, as FROM:TO:COUNT or a,b,c; the last --grid varies fastest"}
               .repeatable(),
           {"coef", Takes::numbers, "A,B,...", "the coefficients, of which those without a --grid are held"},
           offset_coef_option,
           {"method", Takes::choice, "auto|exact|sampled", "auto enumerates the networks where that is quick", "auto"},
           {"max-proposals", Takes::count, "N",
            "for each row of points that differ only in edges; by default 2e8, and more beyond 500 ties"},
           {"shard", Takes::text, "I/N", "do only part I of N, counting from 1, for 'ergmpi merge'"},
           dry_run_option}};
}

CoefficientGrid read_grid(const Options& options, const Model& model, Session& session, bool around_fit) {
  CoefficientGrid grid;
  for (const std::string& text : options.all("grid")) {
    CoefficientGrid::Axis axis = read_axis(text, model);
    if (std::ranges::count(grid.axes, axis.coefficient, &CoefficientGrid::Axis::coefficient) > 0) {
      throw InputError(fmt::format("--grid is given twice for {}.", model.names()[axis.coefficient]));
    }
    require_few_points(static_cast<double>(grid.size()) * static_cast<double>(axis.values.size()));
    grid.axes.push_back(std::move(axis));
  }
  grid.base = given_base(options, model, session, grid.axes.size() == model.size());
  if (around_fit && grid.axes.empty() && options.has("from") && !options.has("coef"))
    grid.axes = axes_around_fit(options, model);
  require_sound_coefficients(grid, model);
  return grid;
}

RowEffort read_effort(const Options& options, const Model& model, double precision, Session& session) {
  const std::uint64_t by_default = 400'000 * std::clamp<std::uint64_t>(model.ties().size(), 500, 10'000);
  return {precision, static_cast<double>(options.whole("max-proposals").value_or(by_default)), session.seed()};
}

std::optional<Shard> read_shard_option(const Options& options, bool draws) {
  if (!options.has("shard")) return std::nullopt;
  const std::vector<std::string> parts = split_words(options.required("shard"), '/');
  const Shard shard =
      parts.size() == 2 ? Shard{parse_whole("shard", parts[0]) - 1, parse_whole("shard", parts[1])} : Shard{0, 0};
  if (shard.index >= shard.count || shard.count > Shard::most) {
    throw InputError(fmt::format("--shard takes I/N, with I from 1 to N and N up to a million, not '{}'.",
                                 options.required("shard")));
  }
  if (draws && !options.has("seed")) throw InputError("--shard needs a --seed, the same for all the shards.");
  return shard;
}

}  // namespace ergmpi
