"""Figures as people read them."""

from math import isnan

from tablekit.bots.estimates import Mean

NONE = "-"


def percent(share: float) -> str:
    """Whole percents, but never 0% for something that happened or 100% for what did not always."""
    if isnan(share):
        return NONE
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def exact(rate: Mean) -> str:
    """A rate, as a table gives it."""
    return f"{rate.value:.1%}" if rate.count else NONE


def number(value: float) -> str:
    """To one decimal, or two if it is small."""
    return NONE if isnan(value) else f"{value:z,.{1 if abs(value) >= 10 else 2}f}"


def give_or_take(mean: Mean) -> str:
    """A mean, with the margin of its 95% interval."""
    if isnan(mean.margin):
        return number(mean.value)
    decimals = 1 if abs(mean.value) >= 10 else 2
    return f"{number(mean.value)} ± {mean.margin:,.{decimals}f}"


def seat_name(seat: int) -> str:
    """A seat as it is typed in a move."""
    return f"p{seat + 1}"
