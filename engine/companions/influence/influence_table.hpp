#pragma once

#include <string>
#include <vector>

#include "engine/companions/glm/family.hpp"
#include "engine/estimation/newton.hpp"

namespace ergmpi {

struct InfluenceSpec {
  /// A covariate of the periods, and what results call it.
  struct Source {
    std::string name;
    std::string covariate;

    void serialize(auto& archive) { archive(name, covariate); }
  };

  std::vector<NamedNetwork> periods;
  Family family = Family::binomial;
  /// The covariate that holds the earlier ties. If there is none, they are the response of the period before, which is
  /// also the direct effect `lag`, and the first period is only conditioned on.
  std::string past;
  std::vector<Source> direct;
  std::vector<Source> channels;
  bool fixed_receiver = false;  ///< B = I, as it always is for undirected ties

  void serialize(auto& archive) { archive(periods, family, past, direct, channels, fixed_receiver); }
};

/// The rows of social influence regression (Minhas and Hoff), whose predictor is z'θ + (A X B')_ij with A = Σ α_r W_r
/// and B = Σ β_s W_s. That is linear in each (W_r X W_s')_ij, so these are formed once, and no later step multiplies
/// matrices.
class InfluenceTable {
 public:
  /// Throws an InputError if the periods do not suit the model.
  explicit InfluenceTable(const InfluenceSpec& spec);

  /// Of θ, α and β, in that order.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] Eigen::Index directs() const { return directs_; }
  [[nodiscard]] Eigen::Index senders() const { return senders_; }
  /// 0 if B is fixed.
  [[nodiscard]] Eigen::Index receivers() const { return receivers_; }
  [[nodiscard]] const ResponseSummary& response() const { return response_; }
  [[nodiscard]] std::size_t periods() const { return periods_; }
  /// The root mean square of each channel.
  [[nodiscard]] const Vector& channel_sizes() const { return channel_sizes_; }

  /// The last period's actors, and a weighted sum of its channels, row after row.
  [[nodiscard]] const std::vector<std::string>& last_labels() const { return labels_; }
  [[nodiscard]] std::vector<double> last_influence(const Vector& weights) const;

  /// The log-likelihood with its observed information. `score_products` gets the sum of each row's squared score.
  [[nodiscard]] Expansion expand(const Vector& coefficients, Matrix* score_products = nullptr) const;

 private:
  void add_period(const InfluenceSpec& spec, std::size_t period, Eigen::Index& row);

  std::vector<std::string> names_;
  Eigen::Index directs_;
  Eigen::Index senders_;
  Eigen::Index receivers_;
  std::size_t periods_ = 0;
  ResponseSummary response_;
  Vector channel_sizes_;
  std::vector<std::string> labels_;
  std::vector<Matrix> channels_;
  Vector values_;
  Matrix columns_;  ///< z, and then the products, with the sender's channel varying fastest
};

}  // namespace ergmpi
