#include "drivers/common/batch_task.hpp"

#include "drivers/common/model_options.hpp"
#include "io/checkpoint/checkpoint.hpp"

namespace ergmpi {

namespace {

struct EntryTranscript : Transcript {
  std::function<void(std::string_view, double)> on_progress;

  void progress(std::string_view stage, double done) override {
    if (on_progress) on_progress(stage, done);
  }
};

}  // namespace

BatchOutcome fit_batch_entry(ModelSpec spec, const FitPlan& plan, Team& team,
                             const std::function<void(std::string_view stage, double done)>& progress) {
  BatchOutcome outcome;
  EntryTranscript transcript;
  transcript.on_progress = progress;
  const auto give_up = [&](const std::string& cause) {
    if (outcome.fit.names.empty()) {
      outcome.error = cause;
    } else {
      transcript.warn("There is no goodness of fit. " + cause);
    }
  };
  try {
    const Shared<Model> model = team.share<Model>(std::move(spec));
    announce_terms(*model, transcript);
    outcome.fit = fit(model, plan.fit, team, transcript);
    if (const auto gof = plan.gof_after(outcome.fit)) {
      outcome.gof = goodness_of_fit(model, *gof, team, transcript, [&](std::span<const TieList> networks) {
        outcome.networks.insert(outcome.networks.end(), networks.begin(), networks.end());
      });
    }
  } catch (const CheckpointError&) {
    throw;  // no fault of this fit
  } catch (const InputError& error) {
    give_up(error.what());
  } catch (const std::bad_alloc&) {
    give_up("It needs more memory than its process may use.");
  }
  outcome.messages = transcript.messages();
  return outcome;
}

BatchOutcome BatchTask::operator()(const NoContext& /*context*/) const {
  Team alone;
  return fit_batch_entry(spec, plan, alone, {});
}

}  // namespace ergmpi
