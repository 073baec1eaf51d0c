#!/usr/bin/env bash
# Tests the C interface from C, and the frei0r plug-ins in real hosts. It needs Linux, with Debian's cbindgen,
# clang-tidy, ffmpeg, g++, melt, pkgconf and valgrind.
set -euo pipefail
cd "$(dirname "$0")/.."

built=${CARGO_TARGET_DIR:-$PWD/target}/debug
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# With the main package and a test among the targets, features are those of `cargo test`, whose builds are used again.
selection=(-p kinetype -p kinetype-c -p kinetype-frei0r -p kinetype-frei0r-source --test panic --test hosts)
cargo build "${selection[@]}" --lib --bins
cargo test "${selection[@]}"

# Versions of cbindgen differ in their spaces, and in the order of declarations.
declarations() { awk 'BEGIN { RS = "" } { $1 = $1; print }' | sort; }
cbindgen --quiet bindings/c/src/lib.rs --config bindings/c/cbindgen.toml | declarations >"$work/generated"
declarations <bindings/c/include/kinetype.h | diff - "$work/generated" ||
  { echo "kinetype.h is stale: its top says how to renew it" >&2; exit 1; }

flags=(-std=c99 -Wall -Wextra -Wpedantic -Werror)
clang-tidy --quiet bindings/c/{examples,tests}/*.c -- "${flags[@]}" -I bindings/c/include
c++ -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ bindings/c/include/kinetype.h

# One program for each kind of library, as it is installed.
PREFIX=$work bindings/c/install.sh "$built"
read -ra installed < <(PKG_CONFIG_PATH=$work/lib/pkgconfig pkg-config --cflags --libs kinetype)
cc "${flags[@]}" -g bindings/c/examples/lower_third.c -I "$work/include" "$work/lib/libkinetype_c.a" \
  -lm -ldl -lpthread -o "$work/example"
cc "${flags[@]}" -g bindings/c/tests/interface.c "${installed[@]}" -Wl,-rpath,"$work/lib" -lm -o "$work/interface"
"$built/kinetype" pack lower-third -o "$work/title.kinetype"
"$built/kinetype" render --scene lower-third --time 0.5 --scale 0.1 -o "$work/title.rgba"

valgrind=(valgrind --quiet --error-exitcode=1 --leak-check=full --suppressions=bindings/c/valgrind.supp)
"${valgrind[@]}" "$work/example" &
example=$!
"${valgrind[@]}" "$work/interface" "$work/title.kinetype" "$work/title.rgba"
wait "$example"
