#include "drivers/common/result_writer.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"
#include "io/result/network_record.hpp"
#include "io/structure/mixing_file.hpp"
#include "io/structure/mixing_record.hpp"

namespace ergmpi {
namespace {

Status run_mixing(const Options& options, Session& session) {
  const std::optional<std::string> given = options.text("table");
  if (given ? names_ties(options) || options.has("attribute") : !options.has("attribute")) {
    throw InputError("Give either --table FILE, or a network and the --attribute whose levels are to be crossed.");
  }
  const NetworkSource source = network_source(options);
  const Network network = given ? Network{} : read_network(source, session.observer());
  MixingRecord mixing{given ? read_mixing_table(*given, source, session.observer())
                            : tabulate_mixing(network, options.required("attribute")),
                      {}};
  mixing.models = fit_mixing_models(mixing.table, session.observer());

  ResultWriter result(session);
  if (!given) write_network(result.root(), network);
  write_mixing(result.root(), mixing);
  return result.publish_and_show(options);
}

}  // namespace

Command mixing_command() {
  const OptionGroup mixing{
      "Mixing",
      {{"attribute", Takes::text, "NAME", "count the ties by this attribute, or by an expression such as ~age > 40"},
       {"table", Takes::input, "FILE", "a table of counts, in place of a network; may be --undirected"}}};
  return {.name = "mixing",
          .summary = "the mixing table of an attribute, with log-linear models of homophily",
          .example = "--edges ties.csv --nodes people.csv --undirected --attribute grade",
          .options = {network_options(), mixing},
          .run = run_mixing};
}

}  // namespace ergmpi
