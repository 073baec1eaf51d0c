#!/usr/bin/env bash
# Checks that the library compiles for WebAssembly. It adds the target with rustup, or, where that cannot be done,
# installs a toolchain that has it from conda-forge with micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
toolchain=${WASM_TOOLCHAIN:-$PWD/target/ci/wasm-toolchain}
version=1.96.0

if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
  if [ -x "$toolchain/bin/cargo" ] || ! timeout 60 rustup target add "$target"; then
    [ -x "$toolchain/bin/cargo" ] ||
      micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=$version" "rust-std-$target=$version"
    export PATH=$toolchain/bin:$PATH
    # Two compilers in one folder would rebuild each other's macros and build scripts.
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/wasm
  fi
fi

# This profile leaves macros and build scripts unoptimized, which is all that a check compiles.
cargo check --target "$target" --no-default-features --profile unoptimized
