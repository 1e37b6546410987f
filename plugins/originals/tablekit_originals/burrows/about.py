"""What is on the box: the rules in words."""

from tablekit import About

ABOUT = About(
    "burrows",
    summary="Dig one warren together, and score most by joining tunnels next to carrots.",
    kind="family",
    minutes=15,
    age=7,
    seats=(2, 3, 4),
    rules="""
    You are rabbits, digging one warren. On your turn, lay a tile beside those on the table, turned
    any way you like. It must carry on at least one tunnel, and wherever it touches another tile,
    tunnel must meet tunnel and earth must meet earth. The most points win.

    You score a point for each tunnel that your tile joins. Each carrot, on your tile or on one that
    it joins, scores those points again. So two tunnels and one carrot make 4 points, and with two
    carrots they make 6. A carrot stays where it is, for others to dig to.

    You hold three tiles, and draw another after each turn. If none of yours fits, throw one away.
    The game ends when all 36 are gone. The field reaches five tiles each way from the first hole,
    and a tunnel may run off its edge.
    """,
)
