#include "engine/terms/interaction.hpp"

#include <fmt/core.h>

#include "engine/support/error.hpp"
#include "engine/terms/independent_term.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {
namespace {

class ProductWeights final : public DyadWeights {
 public:
  ProductWeights(const Term& left, const Term& right)
      : left_(left.weights), right_(right.weights), left_size_(static_cast<std::uint32_t>(left.names.size())) {}

  /// The end of the row serves as scratch space for both sides.
  void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override {
    const std::size_t begin = row.size();
    left_->append(dyad, 0, row);
    const std::size_t middle = row.size();
    right_->append(dyad, 0, row);
    const std::size_t end = row.size();
    for (std::size_t r = middle; r < end; ++r) {
      for (std::size_t l = begin; l < middle; ++l) {
        row.push_back({first + (row[r].index * left_size_) + row[l].index, row[l].value * row[r].value});
      }
    }
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(begin), row.begin() + static_cast<std::ptrdiff_t>(end));
  }

 private:
  std::shared_ptr<const DyadWeights> left_;
  std::shared_ptr<const DyadWeights> right_;
  std::uint32_t left_size_;
};

Term interacting_side(const std::vector<Term>& terms) {
  for (const Term& term : terms) {
    if (term.dependence != Dependence::none) {
      throw InputError(
          fmt::format("Only dyad-independent terms can interact, and {} is not one. F() counts a term on chosen dyads.",
                      term.text));
    }
    if (!term.offset.empty()) throw InputError("Put offset() around the whole interaction.");
  }
  return joined(terms);
}

}  // namespace

Term interaction(const std::vector<Term>& left, const std::vector<Term>& right) {
  const Term first = interacting_side(left);
  const Term second = interacting_side(right);
  require_statistics(first.names.size() * second.names.size());
  Term product;
  for (const std::string& outer : second.names) {
    for (const std::string& inner : first.names) product.names.push_back(fmt::format("{}:{}", inner, outer));
  }
  product.weights = std::make_shared<const ProductWeights>(first, second);
  inherit(product, first);
  inherit(product, second);
  return product;
}

}  // namespace ergmpi
