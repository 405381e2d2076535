#include "drivers/common/batch.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

#include "drivers/common/batch_plan.hpp"
#include "drivers/common/batch_task.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/frame/session.hpp"
#include "engine/parallel/team.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"
#include "io/result/simulation_record.hpp"

namespace ergmpi {
namespace {

/// Writes /batch, whose members are laid out like the result of a single fit.
class BatchWriter {
 public:
  BatchWriter(const Group& root, const BatchPlan& plan) : plan_(plan), batch_(root.create_group("batch")) {}

  /// Writes the entries up to `index`, of which those passed over were refused.
  void write(std::size_t index, const BatchOutcome& outcome) {
    write_refused_before(index);
    const BatchEntry& entry = plan_.entries[index];
    const Group member = next_member(outcome.error, outcome.messages);
    if (!outcome.error.empty()) return;
    add_network(member, entry.network);
    write_model(member, entry.model);
    write_fit(member, outcome.fit, !entry.plan.fit.target_statistics.empty());
    const std::optional<GofOptions> gof = entry.plan.gof_after(outcome.fit);
    if (!gof || !outcome.gof) return;
    write_simulation(member, entry.model.names, gof->simulation, outcome.gof->simulation);
    write_gof(member, outcome.gof->tables);
    NetworkRecorder(member).append(outcome.networks);
  }

  void write_refused_before(std::size_t index) {
    while (written_ < index) next_member(plan_.entries[written_].error, {});
  }

 private:
  Group next_member(const std::string& error, const Messages& messages) {
    const BatchEntry& entry = plan_.entries[written_++];
    Group member = batch_.create_member(entry.name);
    member.set("formula", entry.model.formula);
    if (!error.empty()) member.set("error", error);
    write_messages(member, messages);
    return member;
  }

  /// The models of one network share one copy of it.
  void add_network(const Group& member, std::size_t network) {
    if (last_copy_ && last_network_ == network) {
      member.link("network", *last_copy_);
      return;
    }
    write_network(member, plan_.networks[network].network);
    last_network_ = network;
    last_copy_ = member.group("network");
  }

  const BatchPlan& plan_;
  Group batch_;
  std::size_t written_ = 0;
  std::size_t last_network_ = 0;
  std::optional<Group> last_copy_;
};

/// Few fits could not keep the workers busy side by side. The chains stand for the size of the team here, because they
/// stay the same after a resume, as the order of tasks must.
bool takes_turns(std::size_t fits, std::size_t chains) { return 2 * fits <= chains; }

void fit_in_turn(const BatchPlan& plan, const std::vector<std::size_t>& chosen, Session& session, BatchWriter& writer) {
  for (const std::size_t index : chosen) {
    const BatchEntry& entry = plan.entries[index];
    writer.write(
        index, fit_batch_entry(plan.spec(entry), entry.plan, session.team(), [&](std::string_view stage, double done) {
          session.observer().progress(fmt::format("fit {}, {}", entry.name, stage), done);
        }));
  }
}

void fit_side_by_side(const BatchPlan& plan, const std::vector<std::size_t>& chosen, Session& session,
                      BatchWriter& writer) {
  session.team().farm(
      session.team().share<NoContext>(NoContext{}), chosen.size(),
      [&](std::size_t task) {
        const BatchEntry& entry = plan.entries[chosen[task]];
        return BatchTask{plan.spec(entry), entry.plan};
      },
      [&](std::size_t task, const BatchOutcome& outcome) {
        writer.write(chosen[task], outcome);
        session.observer().progress("fitting the batch",
                                    static_cast<double>(task + 1) / static_cast<double>(chosen.size()));
      });
}

}  // namespace

OptionGroup batch_options() {
  return {"Batches",
          {{"models", Takes::input, "FILE", "fit each formula in this file; repeating --model does the same"},
           {"each", Takes::text, "COLUMN", "fit each of the networks that this column tells apart, separately"}}};
}

bool is_batch(const Options& options) {
  return options.all("model").size() > 1 || options.has("models") || options.has("each");
}

bool is_farmed_batch(const Options& options, std::size_t chains) {
  if (!is_batch(options)) return false;
  // How many networks there are is not known yet, and a pipe can be read only once.
  std::error_code ignored;
  const bool countable =
      !options.has("models") || std::filesystem::is_regular_file(options.required("models"), ignored);
  return options.has("each") || !countable || !takes_turns(count_batch_models(options), chains);
}

Status run_batch(const Options& options, Session& session) {
  const BatchPlan plan = read_batch_plan(options, session);
  std::vector<std::size_t> sound;
  std::vector<Demand> demands;
  for (std::size_t index = 0; index < plan.entries.size(); ++index) {
    if (!plan.entries[index].error.empty()) continue;
    sound.push_back(index);
    demands.push_back(plan.entries[index].demand);
  }
  if (options.has("dry-run")) {
    if (takes_turns(sound.size(), session.chains())) demands = {std::ranges::max(demands, {}, &Demand::total)};
    return sound.size() < plan.entries.size() ? Status::bad_input : report_dry_run(options, session, demands);
  }

  ResultWriter result(session);
  BatchWriter writer(result.root(), plan);
  if (takes_turns(sound.size(), session.chains())) {
    fit_in_turn(plan, sound, session, writer);
  } else {
    fit_side_by_side(plan, sound, session, writer);
  }
  writer.write_refused_before(plan.entries.size());
  return result.publish_and_show(options);
}

}  // namespace ergmpi
