"""What is on the box: the rules in words."""

from tablekit import About, Table


def side_of(table: Table, seat: int) -> str | None:
    role = table["role", seat].top
    return f"{role.name.lower()}s" if role else None


ABOUT = About(
    "wreckers",
    summary="Keep the lighthouse lit for three nights. Some of you secretly want it dark.",
    kind="party",
    minutes=25,
    age=10,
    seats=range(5, 11),
    sides=side_of,
    secret_sides=True,
    rules="""
    Most of you are keepers, and a few are wreckers, who know each other. Each night a crew goes up
    to the lamp, where a wrecker may secretly put it out. The keepers win with three bright nights,
    and the wreckers with three dark ones. Talk as much as you like, but show nobody your role.

    There are two wreckers among five or six players, three among seven to nine, and four among ten.

    The captain chooses tonight's crew, and may be one of it. Then everyone votes at once. Without
    more ayes than nays, the next player becomes the captain and chooses again. If five crews in a
    row are turned down, the wreckers win.

    Each of the crew then tends the lamp or douses it, in secret. A keeper must tend it. Everyone
    learns how many doused it, but not who. One is enough for a dark night, except on the fourth
    night with seven or more players, which takes two. The next player then becomes the captain.

    The five nights' crews are of 2, 3, 2, 3 and 3 with five players; 2, 3, 4, 3 and 4 with six;
    2, 3, 3, 4 and 4 with seven; and 3, 4, 4, 5 and 5 with more.
    """,
)
