"""The `bouton` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command line, and exit with its status."""
    # The command handles Ctrl-C itself. Python's handler would only set a flag that nothing reads.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["bouton", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
