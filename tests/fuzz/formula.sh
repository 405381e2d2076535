#!/bin/bash
# Builds the formula fuzzer with clang in build-fuzz/, and runs it with these libFuzzer options: -max_total_time=600
set -euo pipefail
cd "$(dirname "$0")/../.."
work=build-fuzz
mkdir -p $work/formulas

# Two translation units, as in the presets.
printf '#include "%s"\n' engine/formula/*.cpp engine/support/suggest.cpp engine/network/*.cpp >$work/formula.cpp
printf '#include "%s"\n' engine/terms/*.cpp tests/engine/terms/tracked.cpp tests/support/networks.cpp \
  tests/fuzz/formula.cpp >$work/terms.cpp
flags=(-std=c++20 -O1 -gline-tables-only -I. -D_GLIBCXX_ASSERTIONS -w -ffunction-sections
  "-fsanitize=fuzzer,address,undefined,float-cast-overflow" -fno-sanitize-recover=all)
for unit in formula terms; do ccache clang++-19 "${flags[@]}" -c $work/$unit.cpp -o $work/$unit.o; done
clang++-19 "${flags[@]}" $work/{formula,terms}.o -Wl,--gc-sections -lfmt -o $work/fuzz_formula

# The formulas of the unit tests are the first inputs, and the words in the engine's tables the dictionary.
grep -ohP '"\K[A-Za-z][^"]*[()][^"]*(?=")' tests/engine/terms/*.cpp | nl | while read -r number formula; do
  for kind in 0 1 2; do printf '%s%s' $kind "${formula//\*/b1}" >$work/formulas/"seed$number.$kind"; done
done
grep -ohP '\{"\K[A-Za-z_.0-9%]+(?=")' engine/{formula,terms}/*.cpp | sort -u | sed 's/.*/"&("\n"&"/' >$work/words
printf '"%s"\n' NULL NA Inf TRUE LARGEST COLLAPSE_SMALLEST levels= '~' "'team'" "'group'" size grade near kin >>$work/words
$work/fuzz_formula -dict=$work/words -max_len=200 -timeout=20 -artifact_prefix=$work/ "$@" $work/formulas
