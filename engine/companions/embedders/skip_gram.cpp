#include "engine/companions/embedders/skip_gram.hpp"

#include <algorithm>
#include <cstring>

#include "engine/support/wide.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t target_count = SkipGramTargets().size();

template <std::size_t Size>
struct SkipGramKernel {
  using Floats = typename Register<float, Size>::Type;
  using Targets = std::array<Floats*, target_count>;
  static constexpr std::size_t width = Size / sizeof(float);

  /// By halves, which takes fewer steps than one lane after another.
  [[gnu::always_inline]] static float sum_of(const Floats& lanes) {
    if constexpr (width == 4) {
      return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    } else {
      typename SkipGramKernel<Size / 2>::Floats low;
      typename SkipGramKernel<Size / 2>::Floats high;
      std::memcpy(&low, &lanes, Size / 2);
      std::memcpy(&high, reinterpret_cast<const char*>(&lanes) + (Size / 2), Size / 2);
      return SkipGramKernel<Size / 2>::sum_of(low + high);
    }
  }

  [[gnu::always_inline]] static void score(const Floats* vector, const Targets& targets, std::size_t parts,
                                           float* scores) {
    Floats sums[target_count]{};  // NOLINT(*-avoid-c-arrays): a template argument would lose the vector's attributes
    for (std::size_t part = 0; part < parts; ++part) {
#pragma GCC unroll 6
      for (std::size_t k = 0; k < target_count; ++k) sums[k] += vector[part] * targets[k][part];
    }
#pragma GCC unroll 6
    for (std::size_t k = 0; k < target_count; ++k) scores[k] = std::min(std::max(sum_of(sums[k]), -8.0F), 8.0F);
  }

  /// The logistic function to within 0.0001, with exp(x) as the 256th power of its series at x / 256.
  [[gnu::always_inline]] static void apply_logistic(Floats& x) {
    Floats odds = 1 + (x * (1.0F / 256) * (1 + (x * (1.0F / 512))));
#pragma GCC unroll 8
    for (int squarings = 0; squarings < 8; ++squarings) odds *= odds;
    x = odds / (1 + odds);
  }

  [[gnu::always_inline]] static void run(FloatRows* vectors, FloatRows* contexts, std::span<const Actor> window,
                                         const SkipGramTargets* actors, float rate) {
    const std::size_t parts = vectors->row_bytes() / Size;
    Targets targets;
    for (std::size_t k = 0; k < target_count; ++k) targets[k] = reinterpret_cast<Floats*>(contexts->row((*actors)[k]));
    std::array<Floats*, 2 * max_window> rows;
    alignas(Size) std::array<float, (2 * max_window * target_count) + width> steps;
    for (std::size_t at = 0; at < window.size(); ++at) {
      rows[at] = reinterpret_cast<Floats*>(vectors->row(window[at]));
      score(rows[at], targets, parts, &steps[at * target_count]);
    }
    std::fill_n(&steps[window.size() * target_count], width, 0);
    for (std::size_t at = 0; at < window.size() * target_count; at += width) {
      auto& step = reinterpret_cast<Floats&>(steps[at]);
      apply_logistic(step);
      step *= -rate;
    }
    for (std::size_t at = 0; at < window.size(); ++at) steps[at * target_count] += rate;
    for (std::size_t part = 0; part < parts; ++part)
      update(std::span(rows).first(window.size()), targets, part, steps.data());
  }

  [[gnu::always_inline]] static void update(std::span<Floats* const> rows, const Targets& targets, std::size_t part,
                                            const float* steps) {
    Floats before[target_count];    // NOLINT(*-avoid-c-arrays)
    Floats change[target_count]{};  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 6
    for (std::size_t k = 0; k < target_count; ++k) before[k] = targets[k][part];
    for (Floats* row : rows) {
      const Floats old = row[part];
      Floats updated = old;
#pragma GCC unroll 6
      for (std::size_t k = 0; k < target_count; ++k) {
        updated += steps[k] * before[k];
        change[k] += steps[k] * old;
      }
      row[part] = updated;
      steps += target_count;
    }
#pragma GCC unroll 6
    for (std::size_t k = 0; k < target_count; ++k) targets[k][part] += change[k];
  }
};

}  // namespace

void skip_gram_step(FloatRows& vectors, FloatRows& contexts, std::span<const Actor> window,
                    const SkipGramTargets& targets, float rate) {
  run_widest<SkipGramKernel>(&vectors, &contexts, window, &targets, rate);
}

}  // namespace ergmpi
