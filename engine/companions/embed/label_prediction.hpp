#pragma once

#include "engine/companions/embed/held_out.hpp"

namespace ergmpi {

/// Each actor's likeliest label, by a ridge logit for each label against the rest, on at most 10,000 known actors.
std::vector<std::uint32_t> predict_labels(const Matrix& coordinates, const KnownLabels& known, Random& random);

/// Of the embedding, of the commonest label, and of the commonest among an actor's partners in the reduced `graph`.
HeldOutScores score_labels(const LabelSplit& split, const Graph& graph, const Matrix& coordinates, Random& random);

}  // namespace ergmpi
