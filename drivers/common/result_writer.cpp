#include "drivers/common/result_writer.hpp"

#include <memory>

#include "drivers/frame/session.hpp"
#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"
#include "io/result/simulation_record.hpp"
#include "io/text/console.hpp"
#include "io/text/show.hpp"

namespace ergmpi {
namespace {

std::string result_path(const Session& session) {
  if (const std::optional<std::string> out = session.out()) return *out;
  throw std::logic_error("this run has claimed no result file");
}

}  // namespace

ResultWriter::ResultWriter(Session& session) : session_(session), file_(result_path(session)) {}

ResultWriter::ResultWriter(Session& session, const Model& model) : ResultWriter(session) {
  write_network(root(), model.network());
  write_model(root(), describe(model));
}

NetworkSink ResultWriter::network_sink() const {
  return [recorder = std::make_shared<NetworkRecorder>(root())](std::span<const TieList> networks) {
    recorder->append(networks);
  };
}

void ResultWriter::add_gof(const Shared<Model>& model, const GofOptions& options) {
  const Gof gof = goodness_of_fit(model, options, session_.team(), session_.observer(), network_sink());
  write_simulation(root(), model->names(), options.simulation, gof.simulation);
  write_gof(root(), gof.tables);
}

Status ResultWriter::publish_and_show(const Options& options, std::optional<std::uint64_t> seed) {
  JobRecord job = session_.record();
  job.seed = seed.value_or(job.seed);
  write_job(root(), job);
  write_messages(root(), session_.console().messages());
  file_.publish();
  session_.release_out();
  session_.console().status("Wrote " + file_.path() +
                            (job.time.elapsed < 1 ? "." : " after " + duration_text(job.time.elapsed) + "."));
  return show_with_status(file_.path(), options, session_);
}

Status show_with_status(const std::string& address, const Options& options, Session& session) {
  session.console().clear_bar();
  const Verdict verdict = show_result(address, options.has("json"), session.observer());
  if (verdict == Verdict::refused) return Status::bad_input;
  return verdict == Verdict::no_estimate ? Status::no_estimate : Status::done;
}

}  // namespace ergmpi
