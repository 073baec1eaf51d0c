#!/usr/bin/env bash
# Installs the committed project in each of the five ways that the README gives, away from the checkout,
# and renders a title with each. It needs Rust, git, and Python with venv.
#
# Builds are optimized, as users get them. QUICK=1 builds without optimization, which tries the same packaging sooner.
set -euo pipefail

project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# One folder for all five, so that the dependencies are built once.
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
