"""The `kinetype` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would wait for the command to return. The command sets its own where it has files to tidy.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["kinetype", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
