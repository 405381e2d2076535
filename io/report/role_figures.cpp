#include "io/report/role_figures.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "io/text/cross_tab_text.hpp"
#include "io/text/role_summary.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t most_role_panels = 12;

plot::Panel by_role_count(const Roles& found, std::string title, double (*value)(const RoleSolution&)) {
  plot::Panel panel("", {"Number of roles", plot::Axis::Kind::whole_numbers}, std::move(title));
  std::vector<plot::Point> points;
  points.reserve(found.solutions.size());
  for (const RoleSolution& one : found.solutions)
    points.push_back({static_cast<double>(one.mixture.roles()), value(one)});
  panel.line(points, plot::pen(plot::blue, 1.4));
  panel.dots(points, plot::outlined(plot::white, plot::blue, 1.2));
  panel.dots({points[found.chosen]}, plot::paint(plot::vermilion), 4);
  return panel;
}

}  // namespace

Colouring role_colouring(const Roles& found, const RoleSolution& solution) {
  Colouring colouring{numbered_names("Role", solution.mixture.roles()), {}};
  for (const std::int64_t ego : found.ego_of)
    colouring.group_of.push_back(ego < 0 ? Colouring::none : solution.role_of[ego]);
  return colouring;
}

plot::Figure typical_ego_figure(const Network& network, const Roles& found, const RoleSolution& solution) {
  const std::size_t roles = std::min(solution.typical.size(), most_role_panels);
  const std::size_t columns = plot::columns_for(roles);
  plot::Figure figure(columns, 480 / static_cast<double>(columns) + 20);
  for (std::size_t role = 0; role < roles; ++role) {
    const auto& [ego, actors, ties] = solution.typical[role];
    if (ego < 0) continue;
    const std::string& label = found.egos.labels[ego];
    std::vector<plot::Node> nodes;
    nodes.reserve(actors.size());
    for (const Actor actor : actors) {
      nodes.push_back(
          node_for(network, actor, network.labels[actor] == label ? plot::black : plot::category_colour(role)));
    }
    figure.add(small_graph_panel(fmt::format("Role {}: {}", role + 1, label), nodes, ties, network.shape.directed));
  }
  return figure;
}

plot::Figure role_coefficient_figure(const Roles& found, const RoleSolution& solution) {
  const std::size_t roles = solution.mixture.roles();
  const std::size_t shown = std::min(found.names.size(), most_role_panels);
  plot::Figure figure(plot::columns_for(shown), 16 + (18 * static_cast<double>(roles)));
  for (std::size_t index = 0; index < shown; ++index) {
    plot::Panel panel(found.names[index], {}, {"", numbered_names("Role", roles)});
    panel.rule_at_x(0, plot::dashes(plot::grey));
    for (std::size_t role = 0; role < roles; ++role) {
      const std::size_t at = (role * found.names.size()) + index;
      if (solution.separated[at]) continue;
      const auto row = static_cast<double>(role);
      if (const RoleBootstrap& bootstrap = solution.bootstrap; bootstrap.resamples > 0) {
        panel.segments({{{bootstrap.lower[at], row}, {bootstrap.upper[at], row}}},
                       plot::pen(plot::category_colour(role), 1.6));
      }
      panel.dots({{solution.mixture.coefficients[at], row}}, plot::paint(plot::category_colour(role)), 3.5);
    }
    figure.add(std::move(panel));
  }
  return figure;
}

plot::Figure role_count_figure(const Roles& found) {
  const bool resampled = found.solutions.front().bootstrap.resamples > 0;
  plot::Figure figure(resampled ? 2 : 1, 150);
  figure.explain("least BIC", plot::paint(plot::vermilion), plot::Symbol::circle);
  figure.add(by_role_count(found, "BIC", [](const RoleSolution& solution) { return solution.bic; }));
  if (resampled) figure.add(by_role_count(found, "Mean stability", mean_stability));
  return figure;
}

plot::Figure optima_figure(const RoleSolution& solution) {
  std::vector<plot::Point> steps;
  double starts = 0;
  const std::size_t stride = 1 + (solution.optima.size() / 1000);
  for (std::size_t index = 0; index < solution.optima.size(); ++index) {
    const auto [loglik, count] = solution.optima[index];
    const double before = std::exchange(starts, starts + static_cast<double>(count));
    if (index % stride == 0) steps.insert(steps.end(), {{before, loglik}, {starts, loglik}});
  }
  plot::Panel panel("", {"Starts, from the best down", plot::Axis::Kind::whole_numbers}, {"Log-pseudo-likelihood"});
  constexpr plot::Ink best = plot::pen(plot::vermilion, 3);
  panel.line(steps, plot::pen(plot::blue, 1.4));
  panel.segments({{steps[0], steps[1]}}, best);
  plot::Figure figure(1, 150);
  figure.explain("best optimum", best);
  figure.add(std::move(panel));
  return figure;
}

}  // namespace ergmpi
