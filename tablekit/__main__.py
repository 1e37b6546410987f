"""`python -m tablekit`."""

from tablekit.cli import main

if __name__ == "__main__":
    main()
