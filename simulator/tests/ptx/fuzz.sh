#!/usr/bin/env bash
# Fuzzes the PTX parser under AddressSanitizer and UBSan. Needs a clang++ with libFuzzer, and fmt's headers.
# Usage: tests/ptx/fuzz.sh [SECONDS [MORE.ptx...]]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
work=$root/build/fuzz
mkdir -p "$work/corpus"
cp "$here"/corpus/*.ptx "${@:2}" "$work/corpus"
"${CLANGXX:-clang++}" -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    -I "$root" -idirafter "${CONDA_PREFIX:-/usr}/include" \
    "$here/fuzz.cpp" "$root"/ptx/*.cpp "$root"/platform/plain/{floating_point,source_files}.cpp \
    "$root/fmt_library.cpp" -o "$work/fuzz"
"$work/fuzz" -max_total_time="${1:-60}" -timeout=2 -max_len=8192 -artifact_prefix="$work/" "$work/corpus"
