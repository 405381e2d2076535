#pragma once

#include "engine/companions/embed/held_out.hpp"

namespace ergmpi {

/// The AUC and the average precision. Cases with equal scores count as half right, and enter the ranking together.
std::array<double, 2> ranking_scores(const Vector& scores, const std::vector<bool>& outcomes);

/// Of the embedding and of the baselines, which see the same reduced `graph`.
HeldOutScores score_ties(const EmbedData& data, const TieSplit& split, const Graph& graph, const Matrix& coordinates,
                         Random& random);

}  // namespace ergmpi
