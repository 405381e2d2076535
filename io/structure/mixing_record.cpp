#include "io/structure/mixing_record.hpp"

#include <array>

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, double MixingModel::*>, 4> mixing_scores{
    {{"deviance", &MixingModel::deviance},
     {"p", &MixingModel::p},
     {"aic", &MixingModel::aic},
     {"p_over_previous", &MixingModel::p_over_previous}}};

}  // namespace

const MixingModel& MixingRecord::best() const {
  const MixingModel* least = &models.front();
  for (const MixingModel& model : models) {
    if (model.aic < least->aic - 1e-6) least = &model;
  }
  return *least;
}

void write_mixing(const Group& result, const MixingRecord& mixing) {
  const Group group = result.create_group("mixing");
  const Extent square{mixing.table.size(), mixing.table.size()};
  group.set("attribute", mixing.table.attribute);
  group.set("symmetric", mixing.table.symmetric);
  group.write("levels", mixing.table.levels);
  group.write<double>("counts", mixing.table.counts, square);
  const Group models = group.create_group("models");
  for (const MixingModel& model : mixing.models) {
    const Group member = models.create_member(model.name);
    for (const auto& [name, field] : mixing_scores) member.write_scalar(name, model.*field);
    member.write_scalar("df", model.df);
    member.write<double>("fitted", model.fitted, square);
    member.write("effects", model.effects);
    member.write("estimate", model.estimate);
    member.write("std_error", model.std_error);
  }
}

MixingRecord read_mixing(const Group& result) {
  const Group group = result.group("mixing");
  MixingRecord mixing{
      {group.get<std::string>("attribute"), group.read<std::string>("levels"), {}, group.get<bool>("symmetric")}, {}};
  const std::size_t cells = mixing.table.size() * mixing.table.size();
  mixing.table.counts = group.read<double>("counts", cells);
  for (const Group& member : group.group("models").members()) {
    MixingModel& model = mixing.models.emplace_back();
    model.name = member.get<std::string>("name");
    for (const auto& [name, field] : mixing_scores) model.*field = member.read_scalar<double>(name);
    model.df = member.read_scalar<std::uint64_t>("df");
    model.fitted = member.read<double>("fitted", cells);
    model.effects = member.read<std::string>("effects");
    model.estimate = member.read<double>("estimate", model.effects.size());
    model.std_error = member.read<double>("std_error", model.effects.size());
  }
  if (mixing.models.empty() || mixing.table.size() < 2) group.refuse("its mixing table has no models");
  return mixing;
}

}  // namespace ergmpi
