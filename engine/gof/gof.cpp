#include "engine/gof/gof.hpp"

#include <algorithm>
#include <cmath>

#include "engine/gof/given_networks.hpp"
#include "engine/parallel/team.hpp"
#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {
namespace {

using Rows = std::vector<std::vector<double>>;

struct MeasureNetwork {
  TieList ties;

  Rows operator()(const TableRules& rules) const { return rules.measure(ties); }
  void serialize(auto& archive) { archive(ties); }
};

/// Simulates, and adds a row to each of the tables for every network.
Simulation simulate_rows(const Shared<Model>& model, const Shared<TableRules>& rules, const SimulationOptions& options,
                         Team& team, Observer& observer, const NetworkSink& sink, std::vector<Rows>& tables) {
  Simulation simulation = simulate(model, options, team, observer, [&](std::span<const TieList> networks) {
    if (sink) sink(networks);
    team.farm(
        rules, networks.size(), [&](std::size_t k) { return MeasureNetwork{networks[k]}; },
        [&](std::size_t /*k*/, Rows rows) {
          for (std::size_t table = 0; table < rows.size(); ++table) tables[table].push_back(std::move(rows[table]));
        });
  });
  const std::size_t chains = simulation.draws.chains.size();
  for (std::size_t table = 0; table < tables.size(); ++table) {
    for (std::size_t k = 0; k < tables[table].size() && !rules->rules()[table].measure; ++k) {
      const auto statistics = simulation.draws.at(k % chains, k / chains);
      tables[table][k].assign(statistics.begin(), statistics.end());
    }
  }
  return simulation;
}

std::vector<double> column_of(const Rows& rows, std::size_t bin) {
  std::vector<double> column;
  column.reserve(rows.size());
  for (const auto& row : rows) column.push_back(bin < row.size() ? row[bin] : 0);
  return column;
}

double tail_p(std::span<const double> simulated, double observed) {
  const double rounding = 1e-10 * std::abs(observed);
  const auto below = std::ranges::count_if(simulated, [&](double value) { return value <= observed + rounding; });
  const auto above = std::ranges::count_if(simulated, [&](double value) { return value >= observed - rounding; });
  return std::min(1.0, 2 * static_cast<double>(std::min(below, above)) / static_cast<double>(simulated.size()));
}

}  // namespace

GofTable tabulate(const TableRule& rule, std::span<const std::string> names, const Rows& observed,
                  const Rows& simulated) {
  const auto widest = [](const Rows& rows) { return std::ranges::max(rows, {}, &std::vector<double>::size).size(); };
  const std::size_t width = std::max(widest(observed), widest(simulated));
  GofTable table;
  table.name = rule.name;
  table.note = rule.note;
  table.simulated.resize(simulated.size() * width);
  for (std::size_t place = 0; place < width; ++place) {
    const std::size_t bin = rule.unreachable_first ? (place + 1) % width : place;
    if (names.empty()) {
      table.bins.push_back(rule.unreachable_first && bin == 0 ? "Inf" : std::to_string(bin));
    } else {
      table.bins.push_back(names[bin]);
    }
    const std::vector<double> column = column_of(simulated, bin);
    for (std::size_t draw = 0; draw < column.size(); ++draw) table.simulated[(draw * width) + place] = column[draw];
    table.observed.push_back(mean_of(column_of(observed, bin)));
    table.min.push_back(std::ranges::min(column));
    table.mean.push_back(mean_of(column));
    table.max.push_back(std::ranges::max(column));
    table.p.push_back(tail_p(column, table.observed.back()));
  }
  return table;
}

std::vector<TieList> tie_lists(std::span<const std::vector<Dyad>> networks) {
  std::vector<TieList> lists(networks.size());
  for (std::size_t k = 0; k < lists.size(); ++k) lists[k].dyads = networks[k];
  return lists;
}

std::vector<GofTable> compare_networks(const Model& model, const std::string& tables,
                                       std::span<const std::vector<Dyad>> observed,
                                       std::span<const std::vector<Dyad>> simulated, Team& team) {
  const auto rules = team.share<TableRules>(TableRules::Recipe{model.network(), tables});
  const auto measure = [&](std::span<const std::vector<Dyad>> networks) {
    std::vector<Rows> by_table(rules->rules().size());
    team.farm(
        rules, networks.size(), [&](std::size_t k) { return MeasureNetwork{{networks[k]}}; },
        [&](std::size_t k, Rows rows) {
          for (std::size_t table = 0; table < rows.size(); ++table) {
            const bool is_model = !rules->rules()[table].measure;
            by_table[table].push_back(is_model ? model.statistics(networks[k], model.initial_coefficients())
                                               : std::move(rows[table]));
          }
        });
    return by_table;
  };
  const std::vector<Rows> seen = measure(observed);
  const std::vector<Rows> drawn = measure(simulated);
  std::vector<GofTable> compared;
  for (const TableRule& rule : rules->rules()) {
    const std::size_t table = compared.size();
    compared.push_back(tabulate(rule, rule.measure ? rule.bins : model.names(), seen[table], drawn[table]));
  }
  return compared;
}

void check_gof_tables(const Model& model, const std::string& tables) { TableRules({model.network(), tables}); }

Gof goodness_of_fit(const Shared<Model>& model, const GofOptions& options, Team& team, Observer& observer,
                    const NetworkSink& sink) {
  const auto rules = team.share<TableRules>(TableRules::Recipe{model->network(), options.tables});
  const std::size_t count = rules->rules().size();
  SimulationOptions simulation = options.simulation;
  simulation.spacing = 1.5;

  Gof gof;
  std::vector<Rows> simulated(count);
  gof.simulation = simulate_rows(model, rules, simulation, team, observer, sink, simulated);

  std::vector<Rows> observed(count);
  if (model->network().missing.empty()) {
    Rows rows = rules->measure(model->observed());
    for (std::size_t table = 0; table < count; ++table) {
      const bool is_model = !rules->rules()[table].measure;
      observed[table] = {is_model ? model->statistics(model->observed(), simulation.coefficients)
                                  : std::move(rows[table])};
    }
  } else {
    simulation.impute = true;
    simulate_rows(model, rules, simulation, team, observer, {}, observed);
  }
  for (std::size_t table = 0; table < count; ++table) {
    const TableRule& rule = rules->rules()[table];
    gof.tables.push_back(tabulate(rule, rule.measure ? rule.bins : model->names(), observed[table], simulated[table]));
  }
  return gof;
}

}  // namespace ergmpi
