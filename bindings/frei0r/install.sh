#!/bin/sh
# Builds the frei0r plug-ins and installs them for this user, with Kdenlive's descriptions of them.
#
#   install.sh            builds and installs
#   install.sh FOLDER     installs the libraries that are built in FOLDER, such as target/release
#
# PLUGINS and KDENLIVE name other folders to install in.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
plugins=${PLUGINS:-$HOME/.frei0r-1/lib}
kdenlive=${KDENLIVE:-${XDG_DATA_HOME:-$HOME/.local/share}/kdenlive}

if [ $# -eq 0 ]; then
  target=${CARGO_TARGET_DIR:-$here/../../target}
  cargo build --release --locked --manifest-path "$here/Cargo.toml" --target-dir "$target" \
    -p kinetype-frei0r -p kinetype-frei0r-source
  set -- "$target/release"
fi

# `install` replaces a file and does not write into it, so an editor that is running keeps the old one.
mkdir -p "$plugins" "$kdenlive/effects" "$kdenlive/generators"
install -m 755 "$1/libkinetype_frei0r.so" "$plugins/kinetype.so"
install -m 755 "$1/libkinetype_frei0r_source.so" "$plugins/kinetype_source.so"
install -m 644 "$here"/kdenlive/effects/*.xml "$kdenlive/effects"
install -m 644 "$here"/kdenlive/generators/*.xml "$kdenlive/generators"
echo "Installed kinetype and kinetype_source in $plugins, and their descriptions in $kdenlive."
