#pragma once

#include "engine/companions/embed/embed_data.hpp"

// The splits, which are drawn before anything is learnt.

namespace ergmpi {

/// Ties, and then as many pairs that are known to have none, if there are so many.
struct MarkedPairs {
  std::vector<Dyad> pairs;
  std::vector<bool> tied;
};

/// The test ties are a simple random sample: nothing keeps the graph connected, so an actor may lose every tie.
struct TieSplit {
  /// Throws an InputError if there are too few ties, or too few pairs without one.
  TieSplit(const PlainNetwork& network, double share, Random& random);

  std::vector<Dyad> kept;  ///< the ties that may be learnt from
  MarkedPairs training;    ///< for the classifier, with at most 10,000 ties; none of them is a test pair
  MarkedPairs test;
};

/// A fifth of the labelled actors, in rising order, and the rest.
struct LabelSplit {
  LabelSplit(const KnownLabels& all, Random& random);

  KnownLabels training;
  KnownLabels test;
};

}  // namespace ergmpi
