"""Which pictures fit a topic: by our labels where we have them, and else by likeness."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from multiprocessing import parent_process
from threading import Lock

from tablekit_compatibility import content, word_table

Likeness = Callable[[str, Sequence[str]], list[float]]
Labels = Mapping[str, Sequence[str]]

RANKED = 8
"""How many pictures are ranked for a topic, as in our labels."""

_NEIGHBOURS, _CHECKED = 10, 50
_PRECEDENT = 0.8
"""What the labels of similar topics count for, beside a picture's own likeness to the topic."""
_loading = Lock()


@lru_cache(maxsize=1_024)
def fitting(topic: str, own: tuple[str, ...] | None) -> Sequence[str]:
    """The pictures that fit a topic, best first, of people's `own` or else of ours."""
    labels = content.associations()
    if own is None and topic in labels:
        return labels[topic]
    return ranked(topic, own, labels, likeness())


def ranked(
    topic: str, own: Sequence[str] | None, labels: Labels, likeness: Likeness
) -> Sequence[str]:
    """A ranking for any topic. It is short or empty where there is little to go on."""
    ours = {name: f"{name} {picture.keywords}" for name, picture in content.pictures().items()}
    names = list(ours if own is None else own)
    fit = dict(zip(names, likeness(topic, own or list(ours.values())), strict=True))
    for suggested, weight in _precedents(topic, labels, likeness).items():
        # One of our pictures speaks for itself, or for those of people's own that are like it.
        shares = zip(own, likeness(ours[suggested], own), strict=True) if own else [(suggested, 1)]
        for name, share in shares:
            fit[name] += _PRECEDENT * weight * share
    return [name for name in nlargest(RANKED, fit, key=fit.__getitem__) if fit[name] > 0]


def _precedents(topic: str, labels: Labels, likeness: Likeness) -> dict[str, float]:
    """How strongly the labelled topics most like this one suggest each of our pictures."""
    alike = zip(likeness(topic, list(labels)), labels, strict=True)
    weights: dict[str, float] = defaultdict(float)
    for closeness, neighbour in nlargest(_NEIGHBOURS, alike):
        for rank, name in enumerate(labels[neighbour]):
            weights[name] += closeness**2 / (rank + 2)
    return weights


def prepare(topics: Sequence[str]) -> None:
    """Get ready for people's own pack, and say so if its topics mean little to the bots."""
    some = [topic for topic in topics[:_CHECKED] if topic]
    if likeness() is word_table.likeness and 2 * sum(map(word_table.knows, some)) < len(some):
        _warn("Bots know only common English words, so for your topics they will mostly guess.")


def likeness() -> Likeness:
    """The best measure to be had. The first call may download a model, or say why it cannot."""
    with _loading:
        return _likeness()


@cache
def _likeness() -> Likeness:
    try:
        from tablekit_compatibility.embeddings import Model

        return Model().likeness
    except ImportError:
        pass
    except Exception as error:  # The network, the disk and the runtime share no base class.
        why = f"the model could not be downloaded or opened ({type(error).__name__}); offline?"
        _warn(f"Bots fall back to their table of common words: {why}")
    return word_table.likeness


def _warn(news: str) -> None:
    if parent_process() is None:  # A simulation's workers would each say it again.
        warnings.warn(news, stacklevel=1)
