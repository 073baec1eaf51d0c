#!/usr/bin/env bash
# Builds the npm package, lints it, and tests an installed copy in Node, Chromium and Firefox.
#
# `build` does only the first part, which needs no browser, and `test` only the second. The tests compare with the native
# program: `KINETYPE`, or else the debug build. The target is added with rustup, or, where that cannot be done, a
# toolchain that has it is installed from conda-forge with micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
toolchain=${WASM_TOOLCHAIN:-$PWD/target/ci/wasm-toolchain}
version=1.96.0
export KINETYPE=${KINETYPE:-${CARGO_TARGET_DIR:-$PWD/target}/debug/kinetype}

find_toolchain() {
  [ ! -d "$(rustc --print target-libdir --target "$target")" ] || return 0
  if [ ! -x "$toolchain/bin/cargo" ]; then
    ! timeout 60 rustup target add "$target" || return 0
    micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=$version" "rust-std-$target=$version"
  fi
  export PATH=$toolchain/bin:$PATH
}

build() (
  find_toolchain
  # Folders of their own, so that these wait neither for each other nor for a native build.
  local folder=${CARGO_TARGET_DIR:-$PWD/target}/wasm
  cd bindings/web
  npm ci --no-audit --no-fund --loglevel=error
  # Most of the optimized build runs on one core, so the lints take the other.
  (
    CARGO_TARGET_DIR=$folder-lints nice cargo clippy --quiet --profile unoptimized \
      -p kinetype -p kinetype-web -p kinetype-woff --lib --no-default-features -- -D warnings
    npm run --silent lint
    npm run --silent typecheck
  ) &
  local linting=$! status=0
  CARGO_TARGET_DIR=$folder npm run --silent build || status=$?
  wait "$linting"
  return "$status"
)

run_tests() {
  [ -x "$KINETYPE" ] || cargo build
  npm test --prefix bindings/web
}

case ${1:-all} in
  build) build ;;
  test) run_tests ;;
  all)
    build
    run_tests
    ;;
  *)
    echo "usage: $0 [build | test]" >&2
    exit 2
    ;;
esac
