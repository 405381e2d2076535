#pragma once

#include <string>
#include <vector>

#include "drivers/frame/options.hpp"
#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi {

class Observer;
class Session;

/// --model, --constraints and --from.
OptionGroup model_options();

/// The network, the formula and the constraints. What the options leave unsaid comes from the --from result.
ModelSpec read_model_spec(const Options& options, Observer& observer);
/// The parts of that, for a command that varies one of them.
Network read_model_network(const Options& options, Observer& observer);
std::string read_formula(const Options& options);
std::string read_constraints(const Options& options);
/// Likewise, for a command that also models several networks, waves or layers as one.
ModelSpec read_joint_spec(const Options& options, Observer& observer);
Network read_joint_network(const Options& options, Observer& observer);

/// Passes on what the terms have to say, such as their baseline levels.
void announce_terms(const Model& model, Observer& observer);
/// Builds the model on every rank and announces its terms.
Shared<Model> share_model(ModelSpec spec, Session& session);

/// The names of the coefficients that are offsets, or of those that are not.
std::vector<std::string> names_where_offset(const Model& model, bool offset);
/// Throws an InputError unless the option gave one number for each name, none of them NA.
void require_one_each(std::string_view option, const std::vector<double>& values, const std::vector<std::string>& names,
                      bool allow_na = false);
void check_offset_coefficients(const std::vector<double>& values, const Model& model);

}  // namespace ergmpi
