#include "engine/formula/covariates.hpp"

#include <cmath>
#include <fmt/core.h>
#include <numeric>

#include "engine/formula/evaluate.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

const Covariate* find_covariate(const Network& network, const std::string& name) {
  const auto found = std::find_if(network.covariates.begin(), network.covariates.end(),
                                  [&](const Covariate& covariate) { return covariate.name == name; });
  return found == network.covariates.end() ? nullptr : &*found;
}

bool acts_on_each_element(const std::string& function) {
  constexpr std::string_view names =
      " abs sqrt exp log log2 log10 log1p floor ceiling trunc sign round pmin pmax ifelse is.na I "
      "as.matrix as.numeric as.integer as.logical ";
  return names.find(" " + function + " ") != std::string_view::npos;
}

/// Evaluates matrix arithmetic without the matrices. A matrix is a vector with an element for each dyad that any
/// covariate of the expression lists, and a last one that stands for all other cells.
class SparseMatrices {
 public:
  SparseMatrices(const Network& network, const Expression& expression) : network_(network) {
    gather(expression, false);
    if (!std::is_sorted(support_.begin(), support_.end())) std::sort(support_.begin(), support_.end());
    support_.erase(std::unique(support_.begin(), support_.end()), support_.end());
  }

  [[nodiscard]] const std::vector<Dyad>& support() const { return support_; }

  [[nodiscard]] std::vector<double> compute(const Expression& expression) const {
    const Value value =
        evaluate(expression, {[this](const Expression& part) { return resolve(part); }, support_.size() + 1});
    if (value.size() != 1 && value.size() != support_.size() + 1) {
      throw InputError(
          fmt::format("{} is not a dyad covariate; give one with --covariate NAME=FILE.", expression.source));
    }
    return value.recycled(support_.size() + 1).as_numbers();
  }

 private:
  [[nodiscard]] const Covariate* named_by(const Expression& part) const {
    if (part.is_operation("%n%") || part.is_operation("%e%")) return &covariate_named(network_, part.operands[1].name);
    if (part.kind != Expression::Kind::name && part.kind != Expression::Kind::text) return nullptr;
    if (find_covariate(network_, part.name) == nullptr && constant_named(part.name)) return nullptr;
    return &covariate_named(network_, part.name);
  }

  void gather(const Expression& part, bool transposed) {
    if (const Covariate* covariate = named_by(part)) {
      support_.insert(support_.end(), covariate->dyads.begin(), covariate->dyads.end());
      for (std::size_t k = 0; transposed && k < covariate->dyads.size(); ++k)
        support_.push_back(covariate->dyads[k].reversed());
      return;
    }
    for (const Expression& operand : part.operands)
      gather(operand, transposed || (part.is_call("t") && network_.shape.directed));
  }

  [[nodiscard]] std::size_t place_of(Dyad dyad) const {
    const auto found = std::lower_bound(support_.begin(), support_.end(), dyad);
    return found != support_.end() && *found == dyad ? static_cast<std::size_t>(found - support_.begin())
                                                     : support_.size();
  }

  [[nodiscard]] std::optional<Value> resolve(const Expression& part) const {
    if (const Covariate* covariate = named_by(part)) {
      std::vector<double> cells(support_.size() + 1);
      for (std::size_t k = 0, place = 0; k < covariate->dyads.size(); ++k) {
        while (support_[place] != covariate->dyads[k]) ++place;
        cells[place] = covariate->values[k];
      }
      return Value::of(std::move(cells));
    }
    if (part.is_operation("[")) throw InputError("A dyad covariate is joined by label and cannot be indexed.");
    if (part.kind != Expression::Kind::call || part.operands.empty()) return std::nullopt;
    if (part.name == "t") return transposed(compute(part.operands[0]));
    for (const char* name : {"sum", "mean", "sd", "min", "max"}) {
      if (part.name == name) return Value::of({summary(part)});
    }
    if (!acts_on_each_element(part.name)) {
      throw InputError(
          fmt::format("{}() cannot be used in a dyad covariate; compute the matrix beforehand, and give it with "
                      "--covariate NAME=FILE.",
                      part.name));
    }
    return std::nullopt;
  }

  [[nodiscard]] Value transposed(const std::vector<double>& cells) const {
    Value turned = Value::of(cells);
    if (!network_.shape.directed) return turned;
    for (std::size_t k = 0; k < support_.size(); ++k) turned.numbers[k] = cells[place_of(support_[k].reversed())];
    return turned;
  }

  /// Over the cells of R's matrix, which has both triangles and a diagonal of zeros.
  [[nodiscard]] double summary(const Expression& call) const {
    if (call.operands.size() > 1 && call.operands[1].keyword != "na.rm")
      throw InputError(call.name + "() takes one covariate.");
    const Shape& shape = network_.shape;
    const double all = shape.bipartite() ? static_cast<double>(shape.dyad_count()) : std::pow(shape.actors, 2);
    const double copies = shape.directed || shape.bipartite() ? 1 : 2;
    const double others = all - (copies * static_cast<double>(support_.size()));
    std::vector<double> cells = compute(call.operands[0]);
    if (others == 0) cells.back() = cells.front();
    const auto total = [&](auto of) {
      return (copies * std::transform_reduce(cells.begin(), cells.end() - 1, 0.0, std::plus{}, of)) +
             (others * of(cells.back()));
    };
    if (call.name == "min") return *std::min_element(cells.begin(), cells.end());
    if (call.name == "max") return *std::max_element(cells.begin(), cells.end());
    const double sum = total([](double x) { return x; });
    if (call.name != "sd") return call.name == "sum" ? sum : sum / all;
    return std::sqrt(total([&](double x) { return std::pow(x - (sum / all), 2); }) / (all - 1));
  }

  const Network& network_;
  std::vector<Dyad> support_;
};

}  // namespace

DyadValues::DyadValues(const Shape& shape, std::vector<Dyad> dyads, std::vector<double> values, double rest)
    : actors_(shape.actors), dyads_(std::move(dyads)), values_(std::move(values)), rest_(rest) {
  constexpr std::size_t small_matrix = std::size_t{1} << 16;
  const std::size_t cells = std::size_t{shape.bipartite() ? shape.first_mode : actors_} * actors_;
  if (cells <= std::max(small_matrix, 8 * dyads_.size())) {
    matrix_.assign(cells, rest);
    for (std::size_t k = 0; k < dyads_.size(); ++k)
      matrix_[(std::size_t{dyads_[k].tail} * actors_) + dyads_[k].head] = values_[k];
    return;
  }
  row_begin_.resize(actors_ + 1);
  for (const Dyad dyad : dyads_) ++row_begin_[dyad.tail + 1];
  std::partial_sum(row_begin_.begin(), row_begin_.end(), row_begin_.begin());
}

DyadValues read_covariate(const Expression& covariate, const Network& network) {
  const SparseMatrices matrices(network, covariate);
  const std::vector<Dyad>& dyads = matrices.support();
  std::vector<double> values = matrices.compute(covariate);
  const double rest = dyads.size() < network.shape.dyad_count() ? values.back() : 0;
  values.pop_back();
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (std::isfinite(values[k])) continue;
    throw InputError(fmt::format("{} is {} for {} and {}.", covariate.source, format_number(values[k]),
                                 network.labels[dyads[k].tail], network.labels[dyads[k].head]));
  }
  if (!std::isfinite(rest)) {
    throw InputError(fmt::format("{} is {} for the dyads whose covariate is 0 or not listed.", covariate.source,
                                 format_number(rest)));
  }
  return {network.shape, dyads, std::move(values), rest};
}

}  // namespace ergmpi
