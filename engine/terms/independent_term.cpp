#include "engine/terms/independent_term.hpp"

#include <algorithm>

namespace ergmpi {
namespace {

class JoinedWeights final : public DyadWeights {
 public:
  explicit JoinedWeights(const std::vector<Term>& terms) {
    std::size_t first = 0;
    for (const Term& term : terms) {
      parts_.emplace_back(term.weights, static_cast<std::uint32_t>(first));
      first += term.names.size();
    }
  }

  void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override {
    for (const auto& [weights, offset] : parts_) weights->append(dyad, first + offset, row);
  }

 private:
  std::vector<std::pair<std::shared_ptr<const DyadWeights>, std::uint32_t>> parts_;
};

}  // namespace

Term joined(const std::vector<Term>& terms) {
  Term whole;
  for (const Term& term : terms) {
    whole.names.insert(whole.names.end(), term.names.begin(), term.names.end());
    inherit(whole, term);
  }
  whole.weights = std::make_shared<const JoinedWeights>(terms);
  return whole;
}

void inherit(Term& whole, const Term& part) {
  whole.dependence = std::max(whole.dependence, part.dependence);
  for (const std::vector<double>& key : part.actor_keys) {
    if (std::count(whole.actor_keys.begin(), whole.actor_keys.end(), key) == 0) whole.actor_keys.push_back(key);
  }
  whole.reads_dyads = whole.reads_dyads || part.reads_dyads;
  whole.reads_degrees = whole.reads_degrees || part.reads_degrees;
  whole.reach = std::max(whole.reach, part.reach);
  whole.closes_paths = whole.closes_paths || part.closes_paths;
  whole.joins_layers = whole.joins_layers || part.joins_layers;
  whole.notes.insert(whole.notes.end(), part.notes.begin(), part.notes.end());
  whole.warnings.insert(whole.warnings.end(), part.warnings.begin(), part.warnings.end());
}

}  // namespace ergmpi
