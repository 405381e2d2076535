#pragma once

#include "engine/companions/ame/parameters.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

struct AmeState {
  AmeParameters parameters;
  Matrix latent;  ///< each dyad's latent value; may be left empty if undirected, as it is then drawn afresh

  void serialize(auto& archive) {
    archive(parameters);
    archive_matrices(archive, latent);
  }
};

/// One chain of the Gibbs sampler.
///
/// Latent values tie a binary model's parameters to where they are, and the more so the sparser the network. Two things
/// loosen them: normal draws are over-relaxed (Adler 1981), and everything is rescaled at once (Liu and Wu 1999).
class AmeGibbs {
 public:
  /// Without a state, it starts from the additive model and the leading factors of its residuals.
  AmeGibbs(const AmeData& data, AmeState state, Seed seed);

  void sweep();
  [[nodiscard]] const AmeParameters& parameters() const { return now_; }
  [[nodiscard]] AmeState take_state();

 private:
  /// Over pairs: the squares of both errors, and their product.
  struct ErrorSums {
    double squares = 0;
    double products = 0;

    /// Weighted by the inverse of their correlation matrix.
    [[nodiscard]] double weighted(double reciprocity) const {
      return (squares - (2 * reciprocity * products)) / (1 - (reciprocity * reciprocity));
    }
  };

  void start();
  ErrorSums draw_latent();
  /// Returns the factor.
  double rescale(const ErrorSums& errors);
  void draw_error_covariance(const ErrorSums& errors);

  /// The precision of a pair's errors.
  [[nodiscard]] Matrix error_precision() const;
  /// Sets `weighted_` to the latent values less those means, with each pair multiplied by that precision.
  void weigh_residuals(const Matrix& means, const Matrix& precision);

  // In additive_steps.cpp.
  void draw_additive(const Matrix& error);
  void draw_effect_precision();

  // In multiplicative_steps.cpp.
  void draw_positions(const Matrix& error);
  void draw_eigenvalues(double error);
  void draw_position_precision();
  void trade_scales();

  /// An over-relaxed draw from a normal law.
  [[nodiscard]] double relaxed(double current, double mean, double deviation) const {
    return mean + (relaxation_ * (current - mean)) + (renewal_ * deviation);
  }

  const AmeData& data_;
  AmeParameters now_;
  Matrix latent_;
  Random random_;
  double relaxation_;  ///< the correlation of a normal draw with the one before; 0 in plain Gibbs sampling
  double renewal_;

  Matrix additive_;
  Matrix multiplicative_;
  Matrix weighted_;
};

}  // namespace ergmpi
