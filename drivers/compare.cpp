#include <fmt/format.h>

#include "drivers/frame/command.hpp"
#include "drivers/frame/session.hpp"
#include "engine/support/error.hpp"
#include "io/text/comparison.hpp"
#include "io/text/gof_comparison.hpp"
#include "io/text/show.hpp"

namespace ergmpi {
namespace {

Status run_compare(const Options& options, Session& session) {
  if (!options.has("result")) throw InputError("Name the fits to compare, as in 'ergmpi compare a.h5 b.h5'.");
  if (options.has("json") && options.has("format")) throw InputError("Give --json or --format, not both.");
  const std::vector<ComparedFit> fits = read_compared_fits(options.all("result"), session.observer());
  if (options.has("json")) {
    print_json(comparison_json(fits));
    return Status::done;
  }
  const bool is_plain = options.text("format") == "text";
  const auto written = [&](const TextTable& table) {
    if (is_plain) return table.plain();
    return options.text("format") == "markdown" ? table.markdown() : table.latex();
  };
  std::string text = written(comparison_table(fits)) + (is_plain ? comparison_legend(fits) : "");
  const std::vector<TextTable> gof = gof_comparisons(fits);
  if (is_plain && !gof.empty()) text += fmt::format("\n{}\n", gof_comparison_legend);
  for (const TextTable& table : gof) text += "\n" + written(table);
  print_output(text);
  return Status::done;
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .summary = "print models side by side: effects, AIC and BIC, and goodness of fit",
          .example = "small.h5 large.h5 --format latex",
          .writes = Writes::never,
          .options = {{"Table", {{"format", Takes::choice, "text|markdown|latex", "how to write the table", "text"}}}},
          .operand = Option{"result", Takes::input, "FILE.h5", "a result, a batch, or FILE:NAME for one fit of a batch"}
                         .repeatable(),
          .run = run_compare};
}

}  // namespace ergmpi
