#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

#include "io/result/model_record.hpp"
#include "io/result/sweep_record.hpp"
#include "io/text/grid_text.hpp"
#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

/// Those with an axis first, and no more than fit a line.
std::vector<std::size_t> statistics_to_print(const GridHeading& heading, const std::vector<bool>& is_decay) {
  std::vector<std::size_t> chosen;
  const auto consider = [&](std::size_t index) {
    if (chosen.size() < 3 && !is_decay.at(index) && std::ranges::count(chosen, index) == 0) chosen.push_back(index);
  };
  for (const auto& axis : heading.grid.axes) consider(axis.coefficient);
  for (std::size_t index = 0; index < heading.names.size(); ++index) consider(index);
  return chosen;
}

std::string method_line(const Group& sweep, const GridHeading& heading) {
  const std::string points = counted(heading.grid.size(), "point");
  if (!heading.exact) {
    const auto trusted = sweep.read<std::uint8_t>("trusted");
    return fmt::format("Sampled map of {}, {} trusted. Monte Carlo errors follow ±.\n", points,
                       std::ranges::count(trusted, 1));
  }
  if (!sweep.has("attainable")) return fmt::format("Exact map of {}.\n", points);
  const auto counts = sweep.read<double>("attainable/count");
  return fmt::format("Exact map of {}, from {} networks with {} distinct values of the statistics and the tie count.\n",
                     points, count_text(std::accumulate(counts.begin(), counts.end(), 0.0)), counts.size());
}

std::string remark_on(const MapPoint& point) {
  if (!point.trusted) return point.bimodal ? "bimodal, NOT TRUSTED" : "NOT TRUSTED";
  return point.bimodal ? "bimodal" : "";
}

Json& add_figures(Json& json, const ModelRecord& model, const MapPoint::Figures& figures) {
  json.add("mean", named_json(model.names, figures.mean.data(), model.is_decay));
  json.add("sd", named_json(model.names, figures.sd.data(), model.is_decay));
  return json.add("p_empty", figures.p_empty).add("p_complete", figures.p_complete);
}

}  // namespace

std::string sweep_text(const Group& result) {
  const Group sweep = result.group("sweep");
  const GridHeading heading = read_grid_heading(sweep);
  const std::vector<std::size_t> statistics = statistics_to_print(heading, read_model(result).is_decay);
  TextTable::Row header = axis_names(heading);
  for (const std::size_t index : statistics) header.insert(header.end(), {"Mean " + heading.names[index], "±", "SD"});
  header.insert(header.end(), {"P(empty)", "P(complete)", "P(no MLE)", ""});
  TextTable table(header, std::string(header.size() - 1, 'r') + 'l');

  const std::vector<std::size_t> printed = points_to_print(heading.grid, 64);
  for (const std::size_t number : printed) {
    const MapPoint point = read_map_points(sweep, number, 1).front();
    TextTable::Row row = axis_cells(heading.grid, number);
    const auto figure = [](double value) {
      return std::isnan(value) ? "" : decimal_text(std::round(1e3 * value) / 1e3, 3);
    };
    for (const std::size_t index : statistics) {
      row.insert(row.end(), {figure(point.value.mean[index]), heading.exact ? "" : figure(point.mc_error.mean[index]),
                             figure(point.value.sd[index])});
    }
    row.insert(row.end(),
               {figure(point.value.p_empty), figure(point.value.p_complete), figure(point.p_no_mle), remark_on(point)});
    table.add(std::move(row));
  }
  table.drop_empty_columns();
  return fmt::format("{}{}\n{}\n{}{}", model_heading(result), held_line(heading), method_line(sweep, heading),
                     table.plain(), omission_line(printed.size(), heading.grid.size()));
}

void add_sweep_json(const Group& result, Json& json) {
  constexpr std::size_t at_a_time = 1 << 14;
  const Group sweep = result.group("sweep");
  const GridHeading heading = read_grid_heading(sweep);
  const ModelRecord model = read_model(result);
  if (model.names != heading.names) sweep.refuse("its sweep is of another model");
  Json points = Json::array();
  for (std::size_t number = 0; number < heading.grid.size();) {
    for (const MapPoint& point : read_map_points(sweep, number, std::min(at_a_time, heading.grid.size() - number))) {
      Json entry = Json::object().add("coef", named_json(model.names, heading.grid.coefficients(number++).data()));
      add_figures(entry, model, point.value).add("p_no_mle", point.p_no_mle);
      Json errors = Json::object();
      entry.add("bimodal", point.bimodal).add("trusted", point.trusted);
      points.push(entry.add("mc_error", add_figures(errors, model, point.mc_error)));
    }
  }
  json.add("method", heading.exact ? "exact" : "sampled").add("points", points);
}

}  // namespace ergmpi
