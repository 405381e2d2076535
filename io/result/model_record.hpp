#pragma once

#include <string>
#include <vector>

#include "io/result/group.hpp"

namespace ergmpi {

class Model;

/// What a reader needs to know of a model, without building it.
struct ModelRecord {
  std::string formula;
  std::string constraints;
  std::vector<std::string> names;  ///< of the coefficients
  /// Which coefficients are decays. Their "statistic" is a derivative, which only estimation cares about.
  std::vector<bool> is_decay;
  std::vector<std::string> terms;  ///< as written
  std::vector<std::string> decay;  ///< of each term: "fixed", "estimated", or empty if it has none
  std::vector<std::string> notes;  ///< of the terms, such as their baseline levels
};

ModelRecord describe(const Model& model);
/// Writes /model.
void write_model(const Group& result, const ModelRecord& model);
ModelRecord read_model(const Group& result);

/// The model's statistics on the observed network, without the decays' derivatives.
struct Statistics {
  std::vector<std::string> names;
  std::vector<double> values;
};

/// Writes /statistics.
void write_statistics(const Group& result, const Statistics& statistics);
Statistics read_statistics(const Group& result);

}  // namespace ergmpi
