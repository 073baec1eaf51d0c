#!/usr/bin/env bash
# Runs the NEON kernels under emulation: the tests of the rasterizer and the encoders, and then scenes whose files must
# have the same bytes as this machine's. It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
set -euo pipefail
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
built=${CARGO_TARGET_DIR:-$PWD/target}
emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${emulator[*]}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rustup target add "$target"
cargo test --target "$target" --lib -- raster:: export::png:: export::prores::
cargo build --target "$target" --bin kinetype --test allocations
[ -n "${KINETYPE:-}" ] || cargo build

render_all() {
  local folder=$1 scene format
  shift
  for scene in lower-third lyric opener-film opener-window promo tests/version-1-additions/scene.json; do
    for format in png mov; do
      "$@" render --scene "$scene" --scale 0.25 --fps 3 --no-system-fonts --quiet --format "$format" \
        -o "$folder/${scene##*/}/$([ "$format" = png ] || echo title.mov)"
    done
  done
}
render_all "$work/arm" "${emulator[@]}" "$built/$target/debug/kinetype"
render_all "$work/native" "${KINETYPE:-$built/debug/kinetype}"
diff -r "$work/native" "$work/arm"
echo "ok: $(find "$work/arm" -type f | wc -l) files have the same bytes"
