#!/usr/bin/env bash
# Compiles the first release's examples, integration tests and Python bindings against the library in this checkout.
# They use only the public API, so an error here is a break of it.
set -euo pipefail
cd "$(dirname "$0")/.."

release=f8fafd3fa905d13638f0d881cc88b4d56bf30c3d

# A shallow clone may lack the commit.
if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
  git fetch --quiet --depth=1 origin "$release" || git fetch --quiet --unshallow origin || {
    echo "the release's commit $release is not in this clone, and origin does not give it" >&2
    exit 1
  }
fi

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

git ls-files -z --cached --others --exclude-standard | tar --null --files-from=- --ignore-failed-read -c | tar -xm -C "$copy"
mapfile -t callers < <(git ls-tree --name-only "$release" examples/ tests/ bindings/python/src)
(cd "$copy" && rm -rf "${callers[@]}")
git archive "$release" "${callers[@]}" | tar -xm -C "$copy"

# The dependencies are shared with the checkout. A setting of its own keeps the copy's results apart from the checkout's.
cd "$copy"
cargo check --workspace --lib --examples --test '*' --config profile.dev.package.kinetype.codegen-units=1
