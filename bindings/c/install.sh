#!/bin/sh
# Builds the C library, and installs it with its header and a file for pkg-config. It is for Linux.
#
#   install.sh            builds and installs
#   install.sh FOLDER     installs the libraries that are built in FOLDER, such as target/release
#
# PREFIX names the folder to install in, which is ~/.local otherwise.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
prefix=${PREFIX:-$HOME/.local}

if [ $# -eq 0 ]; then
  target=${CARGO_TARGET_DIR:-$here/../../target}
  cargo build --release --locked --manifest-path "$here/Cargo.toml" --target-dir "$target"
  set -- "$target/release"
fi

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
install -m 755 "$1/libkinetype_c.so" "$prefix/lib"
install -m 644 "$1/libkinetype_c.a" "$prefix/lib"
install -m 644 "$here/include/kinetype.h" "$prefix/include"
cat >"$prefix/lib/pkgconfig/kinetype.pc" <<END
prefix=\${pcfiledir}/../..

Name: Kinetype
Description: Animates text character by character
Version: $(sed -n 's/^version = "\(.*\)"$/\1/p' "$here/../../Cargo.toml" | head -n 1)
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -lkinetype_c
Libs.private: -lm -ldl -lpthread
END
echo "Installed kinetype.h, libkinetype_c and kinetype.pc in $prefix."
