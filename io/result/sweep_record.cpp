#include "io/result/sweep_record.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/degeneracy/attainable_set.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t points_at_a_time = 1 << 14;

RecordLayout sweep_layout(const Group& sweep) {
  const GridHeading heading = read_grid_heading(sweep);
  const Extent each{heading.names.size()};
  RecordLayout layout{heading.grid.size(), {{"coefficients", each}}};
  for (const std::string suffix : {"", "_mc_error"}) {
    layout.columns.insert(
        layout.columns.end(),
        {{"mean" + suffix, each}, {"sd" + suffix, each}, {"p_empty" + suffix, {}}, {"p_complete" + suffix, {}}});
  }
  layout.columns.insert(layout.columns.end(), {{"p_no_mle", {}},
                                               {"bimodal", {}, Element::uint8},
                                               {"trusted", {}, Element::uint8},
                                               {"tie_count", sweep.extent("tie_bins")}});
  return layout;
}

void warn_of_doubtful_points(const Group& sweep, Observer& observer) {
  if (read_grid_heading(sweep).exact) return;
  const std::size_t points = sweep.extent("trusted").at(0);
  const auto precision = sweep.get<double>("precision");
  std::size_t untrusted = 0;
  std::size_t imprecise = 0;
  for (std::size_t first = 0; first < points; first += points_at_a_time) {
    for (const MapPoint& point : read_map_points(sweep, first, std::min(points_at_a_time, points - first))) {
      const auto precise = [&](double error, double sd) { return error <= (precision * sd) + 1e-5; };
      untrusted += point.trusted ? 0 : 1;
      imprecise += point.trusted && !std::ranges::equal(point.mc_error.mean, point.value.sd, precise) ? 1 : 0;
    }
  }
  if (imprecise > 0) {
    observer.note(
        fmt::format("{} of the {} points are trusted but short of --precision {}; their errors say by how much.",
                    imprecise, points, precision));
  }
  if (untrusted == 0) return;
  observer.warn(fmt::format(
      "{} of the {} points are not trusted: runs from opposite extremes disagree there, or denser networks than were "
      "visited may carry weight. A larger --max-proposals may settle them.",
      untrusted, points));
}

void read_figures(const Group& sweep, const std::string& suffix, std::size_t first, std::vector<MapPoint>& points,
                  MapPoint::Figures MapPoint::* field) {
  const std::size_t size = sweep.extent("names").at(0);
  const auto column = [&](const std::string& name, std::size_t width) {
    std::vector<double> values = sweep.read_rows<double>(name + suffix, first, points.size());
    if (values.size() != points.size() * width) sweep.refuse(name + suffix + " has the wrong size");
    return values;
  };
  const std::vector<double> means = column("mean", size);
  const std::vector<double> sds = column("sd", size);
  const std::vector<double> empty = column("p_empty", 1);
  const std::vector<double> complete = column("p_complete", 1);
  for (std::size_t index = 0; index < points.size(); ++index) {
    const auto own = [&](const std::vector<double>& all) {
      return std::vector(all.data() + (index * size), all.data() + ((index + 1) * size));
    };
    points[index].*field = {own(means), own(sds), empty[index], complete[index]};
  }
}

}  // namespace

const GridResultKind sweep_result{"sweep", sweep_layout, warn_of_doubtful_points};

void write_sweep_heading(const Group& sweep, const TieScale& scale, double precision) {
  sweep.set("dyads", scale.dyads);
  sweep.set("precision", precision);
  sweep.write("tie_bins", scale.bins);
}

void write_attainable(const Group& sweep, const AttainableSet& attainable) {
  const Attainable& table = attainable.table;
  std::vector<double> statistics;
  std::vector<double> ties;
  for (std::size_t row = 0; row < table.size(); ++row) {
    statistics.insert(statistics.end(), table.row(row).begin(), table.row(row).end() - 1);
    ties.push_back(table.row(row).back());
  }
  const Group group = sweep.create_group("attainable");
  group.write<double>("statistics", statistics, {table.size(), table.width - 1});
  group.write("ties", ties);
  group.write("count", table.counts);
  if (!attainable.on_boundary.empty()) group.write("on_boundary", attainable.on_boundary);
  if (!attainable.outline.empty()) group.write("hull", attainable.outline);
}

std::vector<double> sweep_record(const std::vector<double>& coefficients, const MapPoint& point) {
  std::vector<double> record = coefficients;
  const auto append = [&](const std::vector<double>& values) {
    record.insert(record.end(), values.begin(), values.end());
  };
  for (const MapPoint::Figures* figures : {&point.value, &point.mc_error}) {
    append(figures->mean);
    append(figures->sd);
    record.insert(record.end(), {figures->p_empty, figures->p_complete});
  }
  record.insert(record.end(), {point.p_no_mle, point.bimodal ? 1.0 : 0.0, point.trusted ? 1.0 : 0.0});
  append(point.tie_count);
  return record;
}

std::vector<MapPoint> read_map_points(const Group& sweep, std::size_t first, std::size_t count) {
  std::vector<MapPoint> points(count);
  read_figures(sweep, "", first, points, &MapPoint::value);
  read_figures(sweep, "_mc_error", first, points, &MapPoint::mc_error);
  const auto no_mle = sweep.read_rows<double>("p_no_mle", first, count);
  const auto bimodal = sweep.read_rows<std::uint8_t>("bimodal", first, count);
  const auto trusted = sweep.read_rows<std::uint8_t>("trusted", first, count);
  for (std::size_t index = 0; index < count; ++index) {
    points[index].p_no_mle = no_mle.at(index);
    points[index].bimodal = bimodal.at(index) != 0;
    points[index].trusted = trusted.at(index) != 0;
  }
  return points;
}

}  // namespace ergmpi
