#include "io/text/roles_section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/suggest.hpp"
#include "io/result/roles_record.hpp"
#include "io/text/cross_tab_text.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/role_summary.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t most_egos_listed = 200;
constexpr std::size_t most_optima_listed = 8;

std::string ego_lines(const EgoSpec& spec, const Roles& found) {
  const bool given = spec.kind == EgoKind::network;
  std::string text;
  if (spec.kind != EgoKind::actor) {
    text = fmt::format("              in all, over {} {}\n", spec.network_names.size(), given ? "networks" : "waves");
  }
  text += fmt::format("Egos:         {} {}\n", found.egos.size(),
                      given ? "given networks" : fmt::format("actors, by their networks of radius {}", spec.radius));
  if (found.dropped.empty()) return text;
  return text + fmt::format("Dropped:      {} with under {} actors or no observed dyad: {}\n", found.dropped.size(),
                            spec.min_size, printable(list_names(found.dropped, 20)));
}

TextTable::Row role_header(std::string first, std::size_t roles) {
  TextTable::Row header{std::move(first)};
  for (std::size_t role = 0; role < roles; ++role) header.push_back(fmt::format("Role {}", role + 1));
  return header;
}

std::string marked_estimate(double value, bool separated, int decimals) {
  return decimal_text(value, decimals) + (separated ? "!" : " ");
}

std::string role_count_text(const Roles& found) {
  return fmt::format("\n{}Ego networks overlap, so BIC favours too many roles: weigh it against {}.\n",
                     role_count_table(found).plain(),
                     found.solutions.front().bootstrap.resamples > 0 ? "stability" : "the stability from --bootstrap");
}

std::string role_text(const Roles& found, const RoleSolution& solution) {
  const RoleBootstrap& bootstrap = solution.bootstrap;
  std::string text = role_table(found, solution).plain();
  if (bootstrap.resamples > 0)
    text += fmt::format("[95% intervals from {} resamples of the egos]\n", bootstrap.resamples);
  if (is_separated(solution.separated)) text += "! separates: kept finite, and its size means nothing\n";
  return text;
}

std::string optima_text(const RoleSolution& solution) {
  TextTable table({"Optimum", "Log-pseudo-likelihood", "Below best", "Starts"}, "r");
  for (std::size_t k = 0; k < std::min(solution.optima.size(), most_optima_listed); ++k) {
    const auto [loglik, starts] = solution.optima[k];
    table.add({std::to_string(k + 1), decimal_text(loglik, 3), decimal_text(solution.optima[0].loglik - loglik, 3),
               std::to_string(starts)});
  }
  const std::size_t more = solution.optima.size() - std::min(solution.optima.size(), most_optima_listed);
  return fmt::format("\n{} of {} starts reached the best optimum.\n{}{}", solution.optima.front().starts,
                     solution.start_logliks.size(), solution.optima.size() > 1 ? table.plain() : "",
                     more > 0 ? fmt::format("and {} lower optima\n", more) : "");
}

std::string ego_listing(const Roles& found, const RoleSolution& solution) {
  const EgoTable& egos = found.egos;
  if (egos.size() > most_egos_listed)
    return "\nAdd --json for each ego's role, membership probabilities and own fit.\n";
  const std::size_t roles = solution.mixture.roles();
  TextTable::Row header{"Ego", "Role", "Stability"};
  for (std::size_t role = 0; role < roles; ++role) header.push_back(fmt::format("P({})", role + 1));
  header.emplace_back("Actors");
  header.insert(header.end(), found.names.begin(), found.names.end());
  TextTable table(std::move(header));
  for (std::size_t ego = 0; ego < egos.size(); ++ego) {
    TextTable::Row row{
        egos.labels[ego], std::to_string(solution.role_of[ego] + 1),
        solution.bootstrap.resamples > 0 ? fmt::format("{:.2f}", solution.bootstrap.stability[ego]) : ""};
    for (std::size_t role = 0; role < roles; ++role) {
      row.push_back(fmt::format("{:.3f}", solution.membership[(ego * roles) + role]));
    }
    row.push_back(decimal_text(egos.actors[ego] / egos.networks[ego], 0));
    for (std::size_t at = ego * found.names.size(); at < (ego + 1) * found.names.size(); ++at) {
      row.push_back(marked_estimate(egos.own_coefficients[at], egos.own_separated[at], 2));
    }
    table.add(std::move(row));
  }
  table.drop_empty_columns();
  return fmt::format("\nEach ego's role, membership probabilities and own fit{}:\n{}",
                     is_separated(egos.own_separated) ? " (! separates)" : "", table.plain());
}

}  // namespace

TextTable role_count_table(const Roles& found) {
  TextTable table({"Roles", "Log-pseudo-likelihood", "BIC", "Stability", "Starts at best", "Optima", "Sizes", ""},
                  "rrrrrrll");
  for (const RoleSolution& solution : found.solutions) {
    table.add({std::to_string(solution.mixture.roles()), decimal_text(solution.loglik, 2),
               decimal_text(solution.bic, 2),
               solution.bootstrap.resamples > 0 ? decimal_text(mean_stability(solution), 3) : "",
               fmt::format("{} of {}", solution.optima.front().starts, solution.start_logliks.size()),
               std::to_string(solution.optima.size()), fmt::format("{}", fmt::join(solution.sizes, ", ")),
               &solution == &found.solutions[found.chosen] ? "(least BIC)" : ""});
  }
  table.drop_empty_columns();
  return table;
}

TextTable role_table(const Roles& found, const RoleSolution& solution) {
  const std::size_t roles = solution.mixture.roles();
  const RoleBootstrap& bootstrap = solution.bootstrap;
  TextTable table(role_header("", roles));
  const auto add = [&](std::string title, const auto& cell) {
    TextTable::Row row{std::move(title)};
    for (std::size_t role = 0; role < roles; ++role) row.push_back(cell(role));
    table.add(std::move(row));
  };
  for (std::size_t index = 0; index < found.names.size(); ++index) {
    const auto at = [&](std::size_t role) { return (role * found.names.size()) + index; };
    add(found.names[index], [&](std::size_t role) {
      return marked_estimate(solution.mixture.coefficients[at(role)], solution.separated[at(role)], 4);
    });
    if (bootstrap.resamples == 0) continue;
    add("", [&](std::size_t role) {
      return fmt::format("[{}, {}]", decimal_text(bootstrap.lower[at(role)], 2),
                         decimal_text(bootstrap.upper[at(role)], 2));
    });
  }
  table.add_rule();
  const std::vector<RoleSummary> summaries = summarise_roles(found.egos, solution);
  const auto add_mean = [&](const char* title, double RoleSummary::* field, int decimals) {
    add(title, [&](std::size_t role) {
      return solution.sizes[role] > 0 ? decimal_text(summaries[role].*field, decimals) + " " : "";
    });
  };
  add("Share", [&](std::size_t role) { return fmt::format("{:.3f} ", solution.mixture.shares[role]); });
  add("Egos", [&](std::size_t role) { return fmt::format("{} ", solution.sizes[role]); });
  add_mean("Mean actors", &RoleSummary::actors, 1);
  add_mean("Mean density", &RoleSummary::density, 3);
  add_mean("Mean membership", &RoleSummary::membership, 3);
  if (bootstrap.resamples > 0) add_mean("Mean stability", &RoleSummary::stability, 3);
  add("Typical ego", [&](std::size_t role) {
    return solution.typical[role].ego < 0 ? "(empty) " : found.egos.labels[solution.typical[role].ego] + " ";
  });
  return table;
}

std::string roles_text(const Group& result) {
  const Roles found = read_roles(result);
  std::string text = model_heading(result) + ego_lines(read_ego_spec(result), found);
  if (!found.diagnosis.empty())
    return fmt::format("{}\nNo trustworthy estimate. {}\n", text, printable(found.diagnosis));

  const RoleSolution& best = found.solutions[found.chosen];
  const std::size_t roles = best.mixture.roles();
  if (found.solutions.size() > 1) text += role_count_text(found);
  text +=
      fmt::format("\nEgo-ERGM Mixture with {} Role{}:\n\n{}\n", roles, roles == 1 ? "" : "s", role_text(found, best));
  text += fmt::format("Log-pseudo-likelihood: {}\nBIC: {}  (smaller is better)\n", decimal_text(best.loglik, 2),
                      decimal_text(best.bic, 2));
  text += optima_text(best);
  for (const CrossTab& table : best.cross_tabs) text += "\n" + cross_tab_table(table, "Role").plain();
  return text + ego_listing(found, best);
}

}  // namespace ergmpi
