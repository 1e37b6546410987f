"""Everyone writes a caption for the picture, and then votes for somebody else's."""

import tablekit as tk
from tablekit import CARD, EVERYONE, Card, action, hookimpl

PICTURES = {"owl": "🦉", "rocket": "🚀", "cake": "🎂"}
EXAMPLES = ["Monday again", "Not my fault", "Worth the wait", "Is it on?", "Just one more"]


@hookimpl
def tablekit_game():
    return tk.About("captions", seats=(3, 4, 5), rules=__doc__)


@hookimpl
def tablekit_decks(seats):
    pictures = [Card(name, emoji=emoji) for name, emoji in PICTURES.items()]
    return [tk.Deck(pictures, "pictures"), tk.Deck([Card("slip")] * seats, "hat")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("pictures"),
        tk.Zone("picture", seen_by=EVERYONE),
        tk.Zone("hat", shown=False),
        tk.Zone("captions", seen_by=EVERYONE, layout=tk.ROW),
        tk.Counter("caption", None, per=CARD, lasting=True),
    ]


@action(text=tk.Text(60, examples=EXAMPLES))
def write(table, seat, text):
    """Write a caption."""


@action(number=tk.PositionIn("captions"))
def vote(table, seat, number):
    """Vote for a caption."""


async def play_round(table):
    table.shuffle(table["pictures"])
    table.draw(table["pictures"], table["picture"])
    answers = await table.ask_each(table.seats, write, prompt="Write a caption")
    authors = dict(zip(table["hat"], answers, strict=True))
    for slip, seat in authors.items():
        table.counters["caption", slip] = answers[seat].text
    table.shuffle(table["hat"])
    table.move(table["hat"], table["captions"])

    def author(number):
        return authors[table["captions"][number - 1]]

    votes = await table.ask_each(
        table.seats, vote, only=lambda seat, number: author(number) != seat, prompt="Vote for one"
    )
    for answer in votes.values():
        table.score(author(answer.number), 1)
    table.pause()
    table.move(table["captions"], table["hat"])


@hookimpl
def tablekit_phases():
    return [tk.Step(play_round)]


@hookimpl
def tablekit_win_condition():
    return lambda table: None if table["pictures"] else table.best()
