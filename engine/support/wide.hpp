#pragma once

#include <cstddef>

// The build assumes only narrow vectors. A hot loop is written once, for registers of any size in bytes, as a
// `Kernel<Size>` whose static `run` is always inlined, and `run_widest` picks the size for this processor.

namespace ergmpi {

template <class Number, std::size_t Size>
struct Register {
  using Type [[gnu::vector_size(Size)]] = Number;
};

#ifdef __x86_64__
template <class Kernel>
[[gnu::target("avx512f")]] void run_with_avx512(auto... arguments) {
  Kernel::run(arguments...);
}
template <class Kernel>
[[gnu::target("avx2,fma")]] void run_with_avx2(auto... arguments) {
  Kernel::run(arguments...);
}
#endif

template <template <std::size_t> class Kernel>
void run_widest(auto... arguments) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return run_with_avx512<Kernel<64>>(arguments...);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return run_with_avx2<Kernel<32>>(arguments...);
#endif
  Kernel<16>::run(arguments...);
}

}  // namespace ergmpi
