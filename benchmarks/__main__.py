"""`python -m benchmarks [NAME ...]` runs the benchmarks named, or all of them."""

import sys
from importlib import import_module
from pathlib import Path

from tablekit.bots.network.threads import one_thread_each


def main() -> None:
    one_thread_each()
    names = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
    if unknown := set(sys.argv[1:]) - set(names):
        sys.exit(f"there is no benchmark {unknown.pop()!r}; choose from {', '.join(names)}")
    for name in sys.argv[1:] or names:
        module = import_module(f"benchmarks.{name}")
        print(f"\n{name}: {(module.__doc__ or '').splitlines()[0]}", flush=True)
        module.run()


if __name__ == "__main__":
    main()
