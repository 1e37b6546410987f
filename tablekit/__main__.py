"""`python -m tablekit`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # The current folder, whose files must not stand in for libraries.
    from tablekit.cli import main

    main()
