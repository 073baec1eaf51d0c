#!/usr/bin/env bash
# Type-checks what no other check compiles: the code for Windows and for macOS, and the fuzz targets.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

windows=x86_64-pc-windows-msvc
macos=aarch64-apple-darwin
rustup target add "$windows" "$macos"

cargo check --target "$windows" --lib --bins --test '*'

# Each target and each set of flags checks all dependencies again, so one run serves both macOS and the fuzz targets.
# Nothing is linked, so libFuzzer's own C++ is not built.
cp Cargo.lock fuzz/
RUSTFLAGS='--cfg fuzzing' CUSTOM_LIBFUZZER_PATH=/unused/libfuzzer.a \
  cargo clippy --manifest-path fuzz/Cargo.toml --features studio --target "$macos" -- -D warnings
