"""Two deals that differ in who can answer a question look the same at both terminal tables."""

from itertools import islice
from types import SimpleNamespace

import pytest

import tablekit
from tablekit.core.internal import DECLINE, question_in
from tablekit.driver.lineup import lineup
from tablekit.terminal.plain.table import PlainTable
from tablekit.terminal.screen.input.selection import Selection
from tablekit.terminal.screen.input.wording import GO_ON
from tablekit.terminal.session.session import Awaiting, Session
from tablekit.terminal.session.sitting import Sitting
from tests.core.test_questions import THREE, drop
from tests.sketch import lay, sketch
from tests.terminal.screen.test_moments import screen
from tests.web.test_secrets import after_all_pass, deals_that_differ_in_who_can_answer

NAMES = ("Ann", "Bo", "Cy", "Di")


async def ask_the_next(table, seat, card):
    lay(table, seat, card)
    await table.ask(table.after(seat), drop, only=lambda card: card.number > 7, optional=True)


async def ask_all_in_secret(table, seat, card):
    lay(table, seat, card)
    others = table.seating.opponents(seat)
    await table.ask_each(others, drop, only=lambda card: card.number > 8, optional=True)


def sketched(effect):
    def outcome(table):
        return None if all(table.every("hand")) else table.best()

    return tablekit.load(sketch(effect, game=THREE, questions=[drop], win_condition=outcome))


GAMES = {
    "durak for two": lambda: tablekit.load("durak", 2),
    "durak for four": lambda: tablekit.load("durak", 4),
    "jump-in": lambda: tablekit.load("crazy-eights", 3, house_rules=["jump-in"]),
    "one seat": lambda: sketched(ask_the_next),
    "sealed": lambda: sketched(ask_all_in_secret),
}


@pytest.fixture(scope="module", params=GAMES)
def twins(request):
    if request.param == "sealed":  # The engine's own log counts sealed passes, so no two are alike.
        match = GAMES["sealed"]().start(1)
        move, deals = match.legal_moves(0)[0], [match.sample(0, seed) for seed in range(40)]
        by_passes = {after_all_pass(deal, 0, move)[1]: deal for deal in deals}
        return [(0, move, by_passes[0], by_passes[1])]
    cases = [*islice(deals_that_differ_in_who_can_answer(GAMES[request.param]()), 2)]
    assert cases
    return cases


@pytest.fixture
def waits(monkeypatch):
    """Bots pass. Each wait of theirs at a question is noted, and takes no time."""
    noted = []
    monkeypatch.setattr("tablekit.driver.jobs.suggest", lambda *_, **__: DECLINE)
    monkeypatch.setattr(
        "tablekit.terminal.session.session.time_to_speak", lambda *_: noted.append("wait") or 0
    )
    return noted


def seated(match, first=0, people=4):
    """A sitting at a match, with so many people from one seat on, and then bots."""
    game = match.game
    names = [NAMES[s] if (s - first) % game.seats < people else "random" for s in range(game.seats)]
    sitting = Sitting.begin(game, lineup(game, ",".join(names)), 1)
    sitting.driver.match = match.copy()
    return sitting


def is_asking(sitting):
    return question_in(sitting.shown) or question_in(sitting.match)


def is_past_the_question(session, moves):
    is_passing = session.stage in (Awaiting.PAUSE, Awaiting.REVIEW) or is_asking(session.sitting)
    return not (moves or is_passing)


def on_the_full_screen(sitting, seat, move, _):
    """What the room and the mover see, as a move is made and everyone lets it go by."""
    selection, seen, moves = Selection(session := Session(sitting)), [], [move]
    while True:
        seen.append(screen(selection) if session.viewer in (None, seat) else session.viewer)
        if is_past_the_question(session, moves):
            return seen
        if session.stage is Awaiting.BOT:
            session.play_bots(session.thinking()())
            selection.refresh()
        elif session.stage in (Awaiting.TURN, Awaiting.ANYONE):
            selection.enter(moves.pop() if moves else "pass")
        else:
            selection.choose(GO_ON)
        assert not selection.note.is_warning


def in_plain_text(sitting, seat, move, fixtures):
    (monkeypatch, capsys), seen, moves = fixtures, [], [move]

    def readline():
        session, printed = table._session, capsys.readouterr().out
        seen.append(printed if session.viewer in (None, seat) else session.viewer)
        if is_past_the_question(session, moves):
            return ""
        return "\n" if session.stage is Awaiting.CURTAIN else moves.pop() if moves else "pass"

    def play_bots(session, thought):
        if not is_asking(sitting):
            raise KeyboardInterrupt
        seen.append("the bots think")
        really(session, thought)

    really = Session.play_bots
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True, readline=readline))
        patch.setattr(Session, "play_bots", play_bots)
        (table := PlainTable(sitting)).run()
    return [*seen, capsys.readouterr().out.partition("Saved.")[0]]


@pytest.mark.parametrize("table", [on_the_full_screen, in_plain_text])
@pytest.mark.parametrize("people", [1, 2, 4])
def test_nothing_shows_who_holds_a_card_that_fits(twins, people, table, waits, monkeypatch, capsys):
    def seen_in(deal, seat, move):
        waits.clear()
        return table(seated(deal, seat, people), seat, move, (monkeypatch, capsys)), len(waits)

    for seat, move, one, other in twins:
        assert seen_in(one, seat, move) == seen_in(other, seat, move)


def asked_in_vain(people, **how):
    """A session whose first move has put a question to Bo, who has no answer."""
    game = GAMES["one seat"]()
    deals = map(game.start, range(50))
    match = next(m for m in deals if all(card.number < 8 for card in m.view(1).zones["hand:1"]))
    session = Session(seated(match, 1, people), **how)
    session.play(0, match.legal_moves(0)[0])
    return session


def test_someone_with_no_answer_can_only_pass_and_that_is_not_saved():
    session = asked_in_vain(people=3)
    session.go_on()
    assert (session.viewer, [each.name for each in session.controls().actions]) == (1, ["pass"])
    assert session.thinking()() == [DECLINE]
    with pytest.raises(tablekit.IllegalMove):
        session.enter("pass, pass")
    session.enter("pass")
    assert [each.name for each in session.controls().actions] == ["lay"]
    assert len(session.sitting.journal.path.read_text().splitlines()) == 2


@pytest.mark.parametrize("how", [{"people": 1}, {"people": 3, "is_scripted": True}])
def test_neither_someone_alone_with_bots_nor_a_script_is_asked_in_vain(how):
    assert not asked_in_vain(**how).sitting.question


def test_a_match_is_saved_as_a_script_would_have_played_it_and_resumes():
    def played(is_scripted):
        game = GAMES["durak for four"]()
        sitting = Sitting.begin(game, lineup(game, "Ann,Bo,random,random"), 2)
        session = Session(sitting, is_scripted=is_scripted)
        while len(sitting.match.history) < 25:
            if session.stage is Awaiting.BOT:
                session.play_bots(session.thinking()())
            elif session.stage is Awaiting.ANYONE:
                session.enter(NAMES[session.next_person])
            elif session.stage is Awaiting.TURN:
                session.enter(session.match.legal_moves(session.viewer)[0])
            else:
                session.go_on()
        return sitting

    sitting = played(is_scripted=False)
    assert sitting.match.history[:25] == played(is_scripted=True).match.history[:25]
    resumed = Session(Sitting.resume(sitting.journal.path)).sitting
    assert resumed.match.history == sitting.match.history
    assert not resumed.showing.is_behind(resumed.match)
