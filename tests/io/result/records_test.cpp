#include <cmath>

#include "engine/parallel/bytes.hpp"
#include "io/result/chain_record.hpp"
#include "io/result/file.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/text/sections.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace ergmpi;
#include "io/result/provenance.hpp"

namespace {

Network small_network() {
  return {.shape = {4, false, 2},
          .labels = {"007", "7", "é", "d"},
          .ties = {{0, 2}, {1, 3}},
          .missing = {{0, 3}},
          .attributes = {{"km/h", {"1", "", "2.5", "x"}, "nodes.csv", {2, 3, 4, 5}, ""}, {"odd", {}, "", {}, "varies"}},
          .covariates = {{"near", {{1, 2}}, {0.25}, ""}}};
}

Fit curved_fit() {
  Fit fit;
  fit.method = Method::mcmle;
  fit.names = {"gwesp", "gwesp.decay"};
  fit.estimate = {1, 0.5};
  fit.std_error = {0.25, 0.5};
  fit.loglik = -10;
  fit.sample = {fit.estimate, 64, {2, {{1, 2, 3, 4}, {5, 6, 7, 8}}}};
  fit.iterations = {fit.sample, fit.sample};
  return fit;
}

std::string summary_of(const Fit& fit) {
  const ScratchFolder folder;
  const NewFile file(folder / "fit.h5");
  write_network(file.root(), small_network());
  write_model(file.root(), {"gwesp(0.5)", "", fit.names, {false, true}, {"gwesp(0.5)"}, {"estimated"}, {}});
  write_fit(file.root(), fit);
  write_messages(file.root(), {});
  return result_text(file.root());
}

}  // namespace

TEST_CASE("a network comes back with every field") {
  const ScratchFolder folder;
  NewFile file(folder / "result.h5");
  write_network(file.root(), small_network());
  NetworkRecorder(file.root()).append(std::vector<TieList>{{.dyads = {{0, 2}}}, {}, {.dyads = {{0, 3}, {1, 2}}}});
  file.publish();
  const Group result = open_file(file.path());
  CHECK(to_bytes(read_saved_network(result)) == to_bytes(small_network()));
  CHECK(simulated_network_count(result) == 3);
  CHECK(read_simulated_network(result, 1).empty());
  CHECK(read_simulated_network(result, 2) == std::vector<Dyad>{{0, 3}, {1, 2}});
}

TEST_CASE("a failed fit keeps its trace and its taper") {
  Fit fit = curved_fit();
  fit.outcome = Outcome::degenerate;
  fit.diagnosis = "Try gwesp.";
  fit.taper = {{3, 4}, {0.1, 0}};
  const ScratchFolder folder;
  NewFile file(folder / "result.h5");
  write_fit(file.root(), fit);
  file.publish();
  const Group result = open_file(file.path());
  const Fit saved = read_fit(result);
  CHECK(saved.outcome == Outcome::degenerate);
  CHECK(saved.taper.strength == fit.taper.strength);
  CHECK(std::isnan(saved.mc_error[1]));
  CHECK(read_draws(result.group("iterations/2")).chains == fit.sample.draws.chains);
  CHECK_THAT(summary_of(fit), ContainsSubstring("Try gwesp.") && !ContainsSubstring("Std. Error"));
}

TEST_CASE("the summary says what kind of fit it shows") {
  Fit fit = curved_fit();
  CHECK_THAT(summary_of(fit), ContainsSubstring("gwesp(0.5) was estimated") && ContainsSubstring("4.000") &&
                                  !ContainsSubstring("TAPERED") && !ContainsSubstring("relative"));
  fit.taper = {{3, 4}, {0.1, 0}};
  CHECK_THAT(summary_of(fit), ContainsSubstring("a different model"));
  fit.loglik_is_relative = true;
  CHECK_THAT(summary_of(fit), ContainsSubstring("relative to the null model"));
  fit.method = Method::mple;
  CHECK_THAT(summary_of(fit), ContainsSubstring("Pseudo-deviance"));
}
