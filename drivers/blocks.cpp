#include "engine/companions/blocks/blocks.hpp"

#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/common/search_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/companions/blocks/block_gof.hpp"
#include "io/result/network_record.hpp"
#include "io/result/simulation_record.hpp"
#include "io/structure/blocks_record.hpp"

namespace ergmpi {
namespace {

Status run_blocks(const Options& options, Session& session) {
  const Network network = read_network(network_source(options), session.observer());
  const BlockOptions plan{read_range(options, "blocks", 1), options.whole("starts"), options.has("degree-corrected"),
                          read_cross_tab_names(options), session.seed()};
  const bool with_gof = options.has("gof") || options.has("tables") || options.has("gof-draws");
  const BlockGofOptions gof{options.text("tables").value_or(""), options.whole("gof-draws").value_or(0), plan.seed};
  if (with_gof) check_block_gof(network, gof);
  const Blockmodel model = find_blocks(network, plan, session.team(), session.observer());

  ResultWriter result(session);
  write_network(result.root(), network);
  write_blocks(result.root(), model);
  if (with_gof) {
    write_gof(result.root(),
              block_goodness_of_fit(network, model, gof, session.team(), session.observer(), result.network_sink()));
  }
  return result.publish_and_show(options);
}

}  // namespace

Command blocks_command() {
  const OptionGroup blocks{
      "Blocks",
      {{"blocks", Takes::text, "N|FROM:TO", "how many blocks, or a range to compare; by default the ICL decides"},
       {"degree-corrected", Takes::nothing, "",
        "allow for each actor's degree, so that blocks do not just set hubs apart"},
       {"starts", Takes::count, "N", "independent searches; default 100, falling to 4 for large networks"},
       Option{"cross-tab", Takes::text, "ATTRIBUTE", "count the actors by this attribute and their block"}.repeatable(),
       {"gof", Takes::nothing, "", "add goodness of fit, in the tables of an ERGM"},
       {"gof-draws", Takes::count, "N", "networks for that", default_gof_draws},
       tables_option}};
  return {.name = "blocks",
          .summary = "group actors who have ties with the same groups, by a stochastic blockmodel",
          .example = "--edges ties.csv --nodes people.csv --directed --degree-corrected --cross-tab office --gof",
          .options = {network_options(), blocks},
          .run = run_blocks};
}

}  // namespace ergmpi
