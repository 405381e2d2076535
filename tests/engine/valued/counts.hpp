#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "engine/valued/reference.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {

/// The ties of these values, which are in the order of `all_dyads`.
inline TieList ties_of(const Shape& shape, const std::vector<double>& values) {
  TieList ties;
  const std::vector<Dyad> dyads = all_dyads(shape);
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (values[k] == 0) continue;
    ties.dyads.push_back(dyads[k]);
    ties.values.push_back(values[k]);
  }
  return ties;
}

inline Network valued_network(Shape shape, const std::string& reference, const std::vector<double>& values) {
  Network network = random_network(shape, 0, 1);
  TieList ties = ties_of(shape, values);
  network.ties = std::move(ties.dyads);
  network.response = {"count", reference, std::move(ties.values)};
  return network;
}

/// Every network with counts up to `most` that agrees with the observed one on the dyads that are not free.
class CountSpace {
 public:
  CountSpace(const Model& model, double most, const auto& is_free) {
    const Reference reference(model.network().response.reference);
    const std::vector<Dyad> dyads = all_dyads(model.shape());
    std::map<Dyad, double> seen;
    for (std::size_t k = 0; k < model.ties().size(); ++k) seen[model.ties()[k]] = model.network().response.values[k];
    std::vector<double> values;
    values.reserve(dyads.size());
    for (const Dyad dyad : dyads) values.push_back(is_free(dyad) ? reference.least() : seen[dyad]);
    for (std::size_t place = 0; place < dyads.size();) {
      statistics_.push_back(model.statistics(ties_of(model.shape(), values), model.initial_coefficients()));
      log_references_.push_back(0);
      for (const double value : values) log_references_.back() += reference.log_weight(value);
      for (place = 0; place < dyads.size(); ++place) {
        if (!is_free(dyads[place])) continue;
        if (++values[place] <= most) break;
        values[place] = reference.least();
      }
    }
  }

  struct Moments {
    std::vector<double> mean;
    std::vector<double> sd;
    double log_total = 0;
  };
  [[nodiscard]] Moments at(const std::vector<double>& coefficients) const {
    Moments moments{std::vector<double>(coefficients.size()), std::vector<double>(coefficients.size())};
    double total = 0;
    for (std::size_t state = 0; state < statistics_.size(); ++state) {
      double weight = log_references_[state];
      for (std::size_t k = 0; k < coefficients.size(); ++k) weight += coefficients[k] * statistics_[state][k];
      total += weight = std::exp(weight);
      for (std::size_t k = 0; k < coefficients.size(); ++k) {
        moments.mean[k] += weight * statistics_[state][k];
        moments.sd[k] += weight * std::pow(statistics_[state][k], 2);
      }
    }
    for (std::size_t k = 0; k < coefficients.size(); ++k) {
      moments.mean[k] /= total;
      moments.sd[k] = std::sqrt((moments.sd[k] / total) - std::pow(moments.mean[k], 2));
    }
    moments.log_total = std::log(total);
    return moments;
  }

 private:
  std::vector<std::vector<double>> statistics_;
  std::vector<double> log_references_;
};

inline bool any_dyad(Dyad /*dyad*/) { return true; }

}  // namespace ergmpi::testing
