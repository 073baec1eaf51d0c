#!/usr/bin/env bash
# Installs the committed project in each way that the README gives, and its C library and plug-in, away from the
# checkout, and draws a title with each. `check-web.sh` does so for the npm package. It needs Rust, git, Python with
# venv, a C compiler, pkg-config and ffmpeg.
#
# Builds are optimized, as users get them. QUICK=1 builds without optimization, which tries the same packaging sooner.
set -euo pipefail

project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# One folder for all, so that the dependencies are built once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}
if [ "${QUICK:-0}" = 1 ]; then
  export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
fi

renders() {
  local way=$1 command=$2
  "$command" render "Hello, world" -p rise -o "frames/$way/" --quiet
  # Every way must give the same frames as the first, in which the title has come into view.
  diff -r frames/path "frames/$way"
  local frames=("frames/$way"/*.png)
  [ "$(wc -c <"${frames[-1]}")" -gt "$(wc -c <"${frames[0]}")" ]
  echo "ok: $way"
}

pip_installs() {
  local way=$1 source=$2
  python3 -m venv "$way"
  "$way/bin/pip" install --quiet "$source"
  "$way/bin/python" -c 'import kinetype; assert kinetype.Title("Hello", "rise").frame(1).any()'
  renders "$way" "$way/bin/kinetype"
}

git clone --quiet "$project" clone

cargo install --quiet --locked --path clone --root path
renders path path/bin/kinetype

cargo install --quiet --locked --git "file://$scratch/clone" --root git kinetype
renders git git/bin/kinetype

(cd clone && cargo package --quiet --no-verify)
crate=$(ls -t "$CARGO_TARGET_DIR"/package/kinetype-*.crate | head -n 1)
echo "the crate is $(wc -c <"$crate") bytes"
[ "$(wc -c <"$crate")" -lt 10000000 ]
mkdir unpacked && tar -xzf "$crate" -C unpacked --strip-components 1
cargo install --quiet --locked --path unpacked --root crate
renders crate crate/bin/kinetype

python3 -m pip wheel --quiet --no-deps --wheel-dir wheels ./clone
pip_installs wheel wheels/kinetype-*.whl

pip_installs pip-git "git+file://$scratch/clone"

PREFIX=$scratch/c clone/bindings/c/install.sh
read -ra flags < <(PKG_CONFIG_PATH=c/lib/pkgconfig pkg-config --cflags --libs kinetype)
cc clone/bindings/c/examples/lower_third.c "${flags[@]}" -Wl,-rpath,"$scratch/c/lib" -o c/example
c/example
echo "ok: c"

PLUGINS=$scratch/frei0r KDENLIVE=$scratch/kdenlive clone/bindings/frei0r/install.sh
source='frei0r_src=size=1920x1080:framerate=30:filter_name=kinetype_source:filter_params=|Hello|rise'
FREI0R_PATH=$scratch/frei0r ffmpeg -loglevel error -f lavfi -i "$source" -ss 0.2 -frames:v 1 -f rawvideo -pix_fmt rgba plug-in.rgba
path/bin/kinetype render Hello -p rise --time 0.2 -o command.rgba --quiet
cmp plug-in.rgba command.rgba
echo "ok: frei0r"
