#include "drivers/frame/command.hpp"
#include "io/text/show.hpp"
#include "io/text/term_list.hpp"

namespace ergmpi {
namespace {

Status run_terms(const Options& options, Session& /*session*/) {
  const TermList terms = terms_matching(options.text("name").value_or(""));
  if (options.has("json")) {
    print_json(terms_json(terms));
  } else {
    print_output(terms_text(terms));
  }
  return Status::done;
}

}  // namespace

Command terms_command() {
  return {.name = "terms",
          .summary = "list the terms, with their arguments and definitions",
          .example = "gwesp",
          .writes = Writes::never,
          .options = {},
          .operand = Option{"name", Takes::text, "NAME", "only the terms whose name holds this"},
          .run = run_terms};
}

}  // namespace ergmpi
