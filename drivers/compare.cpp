#include "drivers/frame/command.hpp"
#include "drivers/frame/session.hpp"
#include "engine/support/error.hpp"
#include "io/text/comparison.hpp"
#include "io/text/show.hpp"

namespace ergmpi {
namespace {

Status run_compare(const Options& options, Session& session) {
  if (!options.has("result")) throw InputError("Name the fits to compare, as in 'ergmpi compare a.h5 b.h5'.");
  if (options.has("json") && options.has("format")) throw InputError("Give --json or --format, not both.");
  const std::vector<ComparedFit> fits = read_compared_fits(options.all("result"), session.observer());
  if (options.has("json")) {
    print_json(comparison_json(fits));
  } else if (options.text("format") == "markdown") {
    print_output(comparison_table(fits).markdown());
  } else if (options.text("format") == "latex") {
    print_output(comparison_table(fits).latex());
  } else {
    print_output(comparison_table(fits).plain() + comparison_legend(fits));
  }
  return Status::done;
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .summary = "print fits side by side, with AIC and BIC",
      .example = "small.h5 large.h5 --format latex",
      .writes = Writes::never,
      .options = {{"Table", {{"format", Takes::choice, "text|markdown|latex", "how to write the table", "text"}}}},
      .operand =
          Option{"result", Takes::input, "FILE.h5", "a fit, a batch, or FILE:NAME for one fit of a batch"}.repeatable(),
      .run = run_compare};
}

}  // namespace ergmpi
