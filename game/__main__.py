"""Makes `python -m game` the same program as `tilehold`."""

from game.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
