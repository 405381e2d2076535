#!/bin/bash
# Builds the table reader's fuzzer with clang in build-fuzz/, and runs it with these libFuzzer options: -max_total_time=600
set -euo pipefail
cd "$(dirname "$0")/../.."
work=build-fuzz
mkdir -p $work/tables

printf '#include "%s"\n' io/input/*.cpp io/text/number_text.cpp engine/support/{limits,suggest}.cpp \
  engine/network/level_order.cpp tests/fuzz/table.cpp >$work/table.cpp
clang++-19 -std=c++20 -w -O1 -gline-tables-only -I. -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all $work/table.cpp -lfmt -lexpat -o $work/fuzz_table

# A first input for each source of ties: a list, a matrix, dyads and GraphML.
sources=('from,to,t\na,b,1\nb,c,2\n' ',a,b,c\na,0,1,NA\nb,1,0,0\nc,NA,0,0\n' 'i;j;tie;t\na;b;1;1,5\nb;c;0;1,5\n'
  '<graphml><key id="k" attr.name="mode"/><graph><node id="a"><data key="k">1</data></node><node id="b"/>
   <edge source="a" target="b"/></graph></graphml>')
for layout in {0..11}; do
  for rest in '' '\f"id" mode\na 1\nb 2\nc 1\n\fa\tb\t0.5\n'; do
    printf '%b0%b' "\\0$(printf %o "$layout")" "${sources[layout % 4]}$rest" >"$work/tables/seed-$layout-${#rest}"
  done
done
$work/fuzz_table -max_len=400 -timeout=20 -artifact_prefix=$work/ "$@" $work/tables
