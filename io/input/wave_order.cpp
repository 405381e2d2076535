#include "io/input/wave_order.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct WaveName {
  std::vector<std::string> words;  ///< around the numbers
  std::vector<double> numbers;

  explicit WaveName(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    for (std::size_t end = 0; end < name.size();) {
      const std::size_t begin = std::min(name.find_first_of(digits, end), name.size());
      words.emplace_back(name.substr(end, begin - end));
      end = std::min(name.find_first_not_of(digits, begin), name.size());
      if (begin < end) numbers.push_back(parse_number(name.substr(begin, end - begin)).value_or(0));
    }
  }

  /// Of several numbers the first must be a year, or it might be a day.
  [[nodiscard]] bool tells_time() const { return numbers.size() == 1 || (numbers.size() > 1 && numbers[0] >= 1000); }
};

void warn_of_uneven_waves(const std::vector<NamedNetwork>& waves, const std::string& column, Observer& observer) {
  const auto step = [&](std::size_t to) {
    return parse_number(waves[to].name).value_or(0) - parse_number(waves[to - 1].name).value_or(0);
  };
  for (std::size_t k = 2; k < waves.size(); ++k) {
    if (std::abs(step(k) - step(k - 1)) <= 0.2 * step(k - 1)) continue;
    observer.warn(
        fmt::format("The waves are unevenly spaced ({} {}, {}, {}), and each step counts as one. A wave with no ties "
                    "exists only if --nodes has rows for it.",
                    column, waves[k - 2].name, waves[k - 1].name, waves[k].name));
    return;
  }
}

}  // namespace

void order_waves(std::vector<NamedNetwork>& waves, const std::string& column, Observer& observer) {
  if (std::ranges::all_of(waves, [](const NamedNetwork& wave) { return parse_number(wave.name).has_value(); })) {
    warn_of_uneven_waves(waves, column, observer);
    return;
  }
  for (const NamedNetwork& wave : waves) {
    const WaveName name(wave.name);
    if (name.tells_time() && name.words == WaveName(waves.front().name).words) continue;
    throw InputError(fmt::format(
        "--time cannot tell where {} '{}' comes among the waves. Number them, or write dates as 2024-03-31.", column,
        wave.name));
  }
  std::ranges::stable_sort(waves, {}, [](const NamedNetwork& wave) { return WaveName(wave.name).numbers; });
}

}  // namespace ergmpi
