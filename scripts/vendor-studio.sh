#!/usr/bin/env bash
# Remakes src/studio/web/vendor from the versions in tests/browser/package-lock.json.
# With --check it changes nothing, and fails if those files are out of date.
set -euo pipefail
cd "$(dirname "$0")/../tests/browser"
[ -d node_modules ] || npm ci --no-audit --no-fund
node vendor.js "$@"
