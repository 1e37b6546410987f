"""Compatibility: partners move along a track by picking the same pictures for a topic."""

import tablekit as tk
from tablekit import OWNER, SEAT, TEAM, Card, Table, action, hookimpl, rule
from tablekit_compatibility import content
from tablekit_compatibility.about import ABOUT, DOUBLED_AT, MOST_PICKS, TOKEN, TOKENS, Options

DIRECT, INDIRECT, DOUBLED = 3, 2, 6
NOTES = {DIRECT: "direct +3", INDIRECT: "indirect +2", DOUBLED: "direct, doubled +6", 0: ""}


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    return [
        tk.Deck(content.picture_deck(options.pictures), "hand"),
        tk.Deck(content.topic_deck(options.topics), "topics"),
    ]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    tokens = TOKENS if options.double_up else 0
    return [
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("picks", per=SEAT, seen_by=OWNER, layout=tk.ROW),
        tk.Zone("topics", refill_from="used", shown=False),
        tk.Zone("used", shown=False),
        tk.Counter("round"),
        tk.Counter("topic", None),
        tk.Counter("position", per=TEAM, track=options.track, label="picks"),
        tk.Counter("tokens", tokens, per=TEAM, shown=options.double_up),
        *(tk.Counter(name, False, per=TEAM, shown=False) for name in DOUBLED_AT.values()),
    ]


def set_up(table: Table[Options]) -> None:
    table.shuffle(table["topics"])
    table.turn = (table.options.first or table.roll(len(table.seats), secret=True)) - 1


def start_round(table: Table) -> None:
    for seat in table.seats:
        table.move(table["picks", seat], table["hand", seat])
    table.counters.reset(*DOUBLED_AT.values())
    table.counters["round"] += 1
    roll_for_topic(table)


def roll_for_topic(table: Table[Options]) -> None:
    options, cards = table.options, [*table["used"], *table["topics"]]
    may_repeat = options.repeats or not options.topics or len(cards) >= options.rounds
    if may_repeat or table.counters["round"] == 1:
        topics = table.draw(table["topics"], table["used"])[0].topics.split("\n")
        while (roll := table.roll()) > len(topics):
            continue
        topic = topics[roll - 1]
    else:
        opener = (table.turn - table.counters["round"]) % len(table.seats)
        roll, topic = content.topic_after(table.counters["topic"], cards, opener)
    table.counters["topic"] = topic
    table.announce('{seat} rolled a {roll}: "{topic}"', seat=table.turn, roll=roll, topic=topic)


@action(picture=tk.CardIn("hand", distinct=False), again=True, says="{seat} picked {picture}")
def pick(table: Table, seat: int, picture: Card) -> None:
    """Pick your next picture, strongest first."""
    table.move(picture, table["picks", seat])


@action(final=True, says="{seat} locked")
def lock(table: Table, seat: int) -> None:
    """Lock your picks. They cannot be changed afterwards."""


def picking_prompt(view: "tk.View") -> str:
    seat = view.seat or 0
    space = view.counters["position", view.game.seating.team(seat)]
    wanted, made = view.game.options.track[space], len(view["picks", seat])
    if made == wanted:
        return "Lock your picks, or take one back."
    topic = view.counters["topic"]
    return f'Pick {made + 1} of {wanted} for "{topic}", strongest first.'


def holding_tokens(table: Table) -> list[int]:
    return [seat for seat in table.seats if table.counters["tokens", table.seating.team(seat)]]


@action(position=tk.Number(1, MOST_PICKS), again=True, public=True)
def double(table: Table, seat: int, position: int) -> None:
    """Put a token beside a pick: a direct match there scores 6."""
    team = table.seating.team(seat)
    table.counters["tokens", team] -= 1
    table.counters[DOUBLED_AT[position], team] = True
    table.announce("{seat} doubled pick {position}", seat=seat, position=position)


@action(final=True, says="{seat} finished placing tokens")
def done(table: Table, seat: int) -> None:
    """Place no more tokens this round."""


def points_for(mine: list[str], theirs: list[str], tokens: list[int]) -> list[int]:
    """What each of one partner's picks scores against the other's."""
    return [
        (DOUBLED if position in tokens else DIRECT) if one == other else INDIRECT * (one in theirs)
        for position, (one, other) in enumerate(zip(mine, theirs, strict=True), 1)
    ]


def reveal(table: Table[Options]) -> None:
    for later in table.seating.teams:
        team = table.seating.team(table.turn + later)
        picks = [table["picks", seat] for seat in table.seating.members(team)]
        if table.options.finish == "first" and is_finished(table):
            table.compare(picks, "{team} came too late to score", team=team)
        else:
            score(table, team, picks)
        table.pause()
    table.pass_turn()


def score(table: Table[Options], team: int, picks: list[tk.Pile]) -> None:
    mine, theirs = ([picture.name for picture in pile] for pile in picks)
    tokens = [at for at, name in DOUBLED_AT.items() if table.counters[name, team]]
    points = points_for(mine, theirs, tokens)
    notes, total, topic = [NOTES[each] for each in points], sum(points), table.counters["topic"]
    text = '{team} scored {total} for "{topic}"'
    for at in tokens:
        if points[at - 1] != DOUBLED:
            notes[at - 1] = f"{notes[at - 1]}, token lost".removeprefix(", ")
    tags = [TOKEN * (at in tokens) for at in range(1, len(mine) + 1)]
    table.compare(picks, text, notes=notes, tags=tags, team=team, total=total, topic=topic)
    table.counters["position", team] += total
    for pile in picks:
        table.score(pile.owner, total)
    if table.counters["position", team] >= len(table.options.track):
        table.announce("{team} reached the finish", team=team)


@hookimpl
def tablekit_phases(options: Options, seats: int) -> list[tk.Phase | tk.Step]:
    if (options.first or 1) > seats:
        raise tk.BadInput(f"option first takes a seat from 1 to {seats}, not {options.first}")
    doubling = "Double a pick that you are sure of, or keep your tokens."
    return [
        tk.Step(set_up),
        tk.Step(start_round),
        tk.Phase("pick", [pick, lock], who=tk.EVERYONE, prompt=picking_prompt),
        tk.Phase("double", [double, done], who=holding_tokens, prompt=doubling),
        tk.Step(reveal, then="start_round"),
    ]


def picks_to_make(table: Table[Options], seat: int) -> int:
    space = table.counters["position", table.seating.team(seat)]
    return int(table.options.track[space]) - len(table["picks", seat])


@rule(pick, "you have all the picks that your space asks for; lock them, or take one back")
def room_to_pick(table: Table, seat: int) -> bool:
    return picks_to_make(table, seat) > 0


@rule(lock, "first pick as many pictures as the number on your team's space")
def all_picked(table: Table, seat: int) -> bool:
    return picks_to_make(table, seat) == 0


@rule(double, "your team has no token left")
def has_token(table: Table, seat: int) -> bool:
    return seat in holding_tokens(table)


@rule(double, "there is no pick in that position")
def beside_a_pick(table: Table, seat: int, position: int) -> bool:
    return position <= len(table["picks", seat])


@rule(double, "that position has a token already")
def one_a_position(table: Table, seat: int, position: int) -> bool:
    return not table.counters[DOUBLED_AT[position], table.seating.team(seat)]


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [room_to_pick, all_picked, has_token, beside_a_pick, one_a_position]


def is_finished(table: Table[Options]) -> bool:
    spaces = len(table.options.track)
    return any(table.counters["position", team] >= spaces for team in table.seating.teams)


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "reveal":
        return None
    if is_finished(table):
        result = table.best()
        winners = {table.seating.team(seat) for seat in result.winners}
        why = (
            "They reached the finish together" if len(winners) > 1 else "{team} reached the finish"
        )
        return result.because(why, team=min(winners))
    return table.best() if table.counters["round"] == table.options.rounds else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
