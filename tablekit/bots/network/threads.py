"""How many threads NumPy uses."""

import os


def one_thread_each() -> None:
    """Keep NumPy to one thread a process, if it is not yet loaded: more would fight for cores."""
    for library in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ.setdefault(f"{library}_THREADS", "1")
