#include "drivers/common/batch_task.hpp"

#include "drivers/common/model_options.hpp"

namespace ergmpi {

BatchOutcome BatchTask::operator()(const NoContext& /*context*/) const {
  BatchOutcome outcome;
  Team alone;
  Transcript transcript;
  const Shared<Model> model = alone.share<Model>(spec);
  announce_terms(*model, transcript);
  bool fitted = false;
  try {
    outcome.fit = fit(model, plan.fit, alone, transcript);
    fitted = true;
    if (const auto gof = plan.gof_after(outcome.fit)) {
      outcome.gof = goodness_of_fit(model, *gof, alone, transcript, [&](std::span<const std::vector<Dyad>> networks) {
        outcome.networks.insert(outcome.networks.end(), networks.begin(), networks.end());
      });
    }
  } catch (const std::exception& error) {
    if (fitted) {
      transcript.warn(std::string("There is no goodness of fit. ") + error.what());
    } else {
      outcome.error = error.what();
    }
  }
  outcome.messages = transcript.messages();
  return outcome;
}

}  // namespace ergmpi
