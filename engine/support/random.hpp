#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace ergmpi {

/// The name of a random stream. Streams are keyed by what they serve, never by the rank or thread that draws them:
/// `Random(Seed{seed}.then("bridge").then(index))`.
struct Seed {
  std::uint64_t key = 0;

  [[nodiscard]] constexpr Seed then(std::uint64_t index) const { return {scramble(scramble(key) + index)}; }
  [[nodiscard]] constexpr Seed then(std::string_view stage) const {
    Seed seed = *this;
    for (const char letter : stage) seed = seed.then(static_cast<std::uint64_t>(letter));
    return seed;
  }

  /// The SplitMix64 finaliser.
  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  void serialize(auto& archive) { archive(key); }
};

/// xoroshiro128++ (Blackman and Vigna): two words of state, so the sampler's inner loop keeps it in registers.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(Seed seed) : low_(seed.then(0).key), high_(seed.then(1).key) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() {
    const std::uint64_t result = std::rotl(low_ + high_, 17) + low_;
    high_ ^= low_;
    low_ = std::rotl(low_, 49) ^ high_ ^ (high_ << 21);
    high_ = std::rotl(high_, 28);
    return result;
  }

  /// Uniform on 0, ..., count - 1, to within count / 2^64.
  std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>((*this)()) * count) >> 64);
  }
  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

}  // namespace ergmpi
