#pragma once

#include <memory>
#include <utility>

#include "engine/sampling/move.hpp"

namespace ergmpi {

/// Makes a move of a proposal: anything that tries one step on a state and says whether it was taken.
template <class Proposal>
std::unique_ptr<Move> repeated(Proposal proposal) {
  class Repeated final : public Move {
   public:
    explicit Repeated(Proposal step) : step_(std::move(step)) {}

    [[gnu::flatten]] std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) override {
      Random local = random;  // the compiler can see that no tracker touches a copy
      std::uint32_t accepted = 0;
      for (std::uint32_t count = 0; count < proposals; ++count) accepted += step_(state, local) ? 1 : 0;
      random = local;
      return accepted;
    }

   private:
    Proposal step_;
  };
  return std::make_unique<Repeated>(std::move(proposal));
}

}  // namespace ergmpi
