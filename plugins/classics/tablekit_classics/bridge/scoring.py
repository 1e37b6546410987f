"""What a contract scores at duplicate."""

from tablekit import SUITS

BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in (*SUITS, "NT")]
BOOK, GAME = 6, 100
SLAMS = {6: (500, 750), 7: (1_000, 1_500)}


def duplicate_score(contract: str, stake: int, vulnerable: bool, tricks: int) -> int:
    """The declarer's points, which are below 0 if it fails. `stake` is 2 doubled, 4 redoubled."""
    return sum(score_parts(contract, stake, vulnerable, tricks).values())


def score_parts(contract: str, stake: int, vulnerable: bool, tricks: int) -> dict[str, int]:
    """The same, by what each part is for."""
    level, strain = int(contract[0]), contract[1:]
    if (over := tricks - BOOK - level) < 0:
        return {f"{tricks} of the {BOOK + level} tricks needed": -penalty(-over, stake, vulnerable)}
    each = 20 if strain in "CD" else 30
    points = (each * level + 10 * (strain == "NT")) * stake
    return {
        "the tricks that were bid": points,
        "overtricks": over * (stake * (100 if vulnerable else 50) if stake > 1 else each),
        "game": (500 if vulnerable else 300) * (points >= GAME),
        "a part-score": 50 * (points < GAME),
        "a slam": SLAMS.get(level, (0, 0))[vulnerable],
        "making it doubled": 25 * stake * (stake > 1),
    }


def penalty(short: int, stake: int, vulnerable: bool) -> int:
    if stake == 1:
        return short * (100 if vulnerable else 50)
    first = [200] if vulnerable else [100, 200, 200]
    return sum([*first, *[300] * short][:short]) * stake // 2
