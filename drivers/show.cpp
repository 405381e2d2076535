#include "io/text/show.hpp"

#include "drivers/common/result_writer.hpp"
#include "drivers/frame/session.hpp"
#include "engine/support/error.hpp"
#include "io/checkpoint/unfinished.hpp"
#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

Json unfinished_json(const UnfinishedJob& job) {
  Json json = Json::object().add("finished", false).add("running", job.running);
  json.add("has_checkpoint", job.has_checkpoint).add("command", job.command);
  json.add("stage", job.stage).add("stage_done", job.stage_done);
  return json.add("tasks", job.tasks).add("elapsed", job.elapsed);
}

Status run_show(const Options& options, Session& session) {
  if (!options.has("result")) throw InputError("Name the result to show, as in 'ergmpi show fit.h5'.");
  const std::string& address = options.required("result");
  const std::optional<UnfinishedJob> job = find_unfinished_job(address);
  if (!job) return show_with_status(address, options, session);
  print_output(options.has("json") ? unfinished_json(*job).text() + "\n" : printable_lines(unfinished_text(*job)));
  return Status::done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "print a result file, or say how far an unfinished job is",
          .example = "fit.h5",
          .writes = Writes::never,
          .options = {},
          .operand = Option{"result", Takes::input, "FILE.h5", "the result; FILE:NAME for one fit of a batch"},
          .run = run_show};
}

}  // namespace ergmpi
