#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/report/chapters.hpp"
#include "io/report/cross_tab_figure.hpp"
#include "io/report/role_figures.hpp"
#include "io/result/network_record.hpp"
#include "io/result/roles_record.hpp"
#include "io/text/cross_tab_text.hpp"
#include "io/text/number_text.hpp"
#include "io/text/role_summary.hpp"
#include "io/text/roles_section.hpp"

namespace ergmpi {
namespace {

void judge_roles(const Roles& found, const RoleSolution& best, Page& page) {
  using enum Page::Tone;
  page.finding(
      plain, fmt::format("{} egos fall into {}.", found.egos.size(), counted(best.mixture.roles(), "role")),
      fmt::format("Their sizes are {}.{}", fmt::join(best.sizes, ", "),
                  found.solutions.size() > 1 ? " That number has the least BIC, which tends to favour too many "
                                               "roles, because ego networks overlap."
                                             : ""));
  const std::uint64_t at_best = best.optima.front().starts;
  const std::string starts = fmt::format("{} of {} reached it.", at_best, counted(best.start_logliks.size(), "start"));
  if (at_best > 1) {
    page.finding(good, "The best optimum was found repeatedly.", starts);
  } else {
    page.finding(caution, "The best optimum was found only once.", starts + " More --starts may find a better one.");
  }
  if (best.bootstrap.resamples == 0) {
    page.finding(plain, "Stability was not checked.", "Add --bootstrap 200 to see how firm the roles are.");
    return;
  }
  const double stability = mean_stability(best);
  page.finding(stability >= 0.8 ? good : caution,
               stability >= 0.8 ? "The roles are stable." : "The roles are not firm.",
               fmt::format("On average an ego keeps its role in {:.0f}% of the resamples.", 100 * stability));
}

}  // namespace

void report_roles(const Group& result, Page& page) {
  const Roles found = read_roles(result);
  if (!found.diagnosis.empty()) {
    page.finding(Page::Tone::bad, "There is no trustworthy estimate.", found.diagnosis);
    return;
  }
  const RoleSolution& best = found.solutions[found.chosen];
  const Network network = read_saved_network(result);
  judge_roles(found, best, page);

  page.section("Roles");
  const auto [figure, remark] = draw_network(network, network.ties, role_colouring(found, best));
  page.figure("network", figure, "The network, coloured by role." + remark);
  page.figure("typical-egos", typical_ego_figure(network, found, best),
              "A typical ego network of each role. The ego, if it is a part of it, is black.");

  page.section("Coefficients");
  page.table(role_table(found, best));
  const bool separated = is_separated(best.separated);
  if (separated)
    page.paragraph("! marks a coefficient that separates: it was kept finite, and its size means nothing.");
  page.figure("coefficients", role_coefficient_figure(found, best),
              fmt::format("Each role's coefficients{}.{}",
                          best.bootstrap.resamples > 0 ? ", with 95% intervals from resamples of the egos" : "",
                          separated ? " Those that separate are left out." : ""));

  page.section("The search");
  if (found.solutions.size() > 1) {
    page.table(role_count_table(found));
    page.figure("bic", role_count_figure(found), "The best mixture for each number of roles. Smaller BIC is better.");
  }
  page.figure(
      "optima", optima_figure(best),
      fmt::format("Where each start ended, with {}. A step is one optimum.", counted(best.mixture.roles(), "role")));

  if (!best.cross_tabs.empty()) page.section("Roles and attributes");
  for (std::size_t index = 0; index < best.cross_tabs.size(); ++index) {
    const CrossTab& table = best.cross_tabs[index];
    page.table(cross_tab_table(table, "Role"));
    page.figure(fmt::format("cross-tab-{}", index + 1), cross_tab_figure(table, "Role", "Share of the egos"),
                fmt::format("The roles within each level of {}.", table.attribute));
  }
}

}  // namespace ergmpi
