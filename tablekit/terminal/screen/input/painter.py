"""Drawing a live table, so that it holds still from one picture to the next."""

from collections.abc import Mapping

import attrs

from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.looks import layout_of
from tablekit.terminal.screen.drawing import bars, boards
from tablekit.terminal.screen.drawing.bars import Drawing, Note
from tablekit.terminal.screen.drawing.blocks import Block, above
from tablekit.terminal.screen.drawing.highlights import Fan, Highlights, steadied
from tablekit.terminal.screen.drawing.layout import LAST_WITH_EDGES, whole_table
from tablekit.terminal.screen.input.wording import GO_ON
from tablekit.terminal.session.moments import Moment
from tablekit.terminal.session.session import Awaiting, Session


class Painter:
    """Call `take_in` whenever the table has changed."""

    def __init__(self, session: Session) -> None:
        self._session, self._places = session, dict[str, Fan]()
        self._scale = 0
        """Cards only shrink until the window changes, so that the table does not jump about."""
        self._size = (0, 0)

    def take_in(self, moment: Moment, status: str, score: str) -> None:
        """What is on the table, and in the title bar."""
        self._moment, self._status, self._score = moment, status, score
        stage = self._session.stage
        own = moment.scene.own if stage in (Awaiting.TURN, Awaiting.REVIEW) else None
        self._places = steadied(self._places, own.areas if own else ())
        is_run = stage is Awaiting.TURN and len(moment.view.to_act) > 1
        if self._scale > LAST_WITH_EDGES and not is_run:
            self._scale = 0  # One crowded moment must not leave the cards tiny for good.

    def paint(
        self,
        marks: Highlights,
        offers: Mapping[Spot, Tap],
        prompt: str,
        note: Note,
        size: tuple[int, int],
    ) -> Drawing:
        """The whole screen."""
        if self._size != size:
            self._size, self._scale = size, 0
        (width, height), moment, palette = size, self._moment, marks.palette
        marks = attrs.evolve(marks, places=self._places)
        usual = height - bars.TITLE_ROWS - bars.ROWS
        table, scale = self._felt(marks, offers, width, usual)
        on_felt = table.regions()
        # What the table had no room to draw is a button too, unless its twin is on show.
        shown = {t.label for s, t in offers.items() if s in on_felt or not s.is_on_table}
        buttons = [
            tap
            for spot, tap in offers.items()
            if spot not in on_felt
            and not (spot.is_on_table and (tap.refusal or tap.label in shown))
        ]
        below = bars.action_bar(prompt, note, buttons, marks.cursor, palette, width)
        if below.height > bars.ROWS:
            room = usual + bars.ROWS - min(below.height, height // 2)
            table, _ = self._felt(marks, offers, width, room)
        if not (moment.is_showdown or moment.scene.over):
            self._scale = scale
        title = bars.title_bar(moment.scene.title, self._score, self._status, palette, width)
        return Drawing(title, table, below, marks.cursor)

    def _felt(
        self, marks: Highlights, offers: Mapping[Spot, Tap], width: int, height: int
    ) -> tuple[Block, int]:
        session, moment, palette = self._session, self._moment, marks.palette
        if session.stage is not Awaiting.CURTAIN:
            largest = 0 if moment.is_showdown or moment.scene.over else self._scale
            return whole_table(marks, width, height, largest)
        looks = layout_of(session.cast.game).zones
        large = [r for r in moment.scene.readings if r.key in looks and looks[r.key].large]
        lift = bars.button(offers[GO_ON], marks.cursor, palette, width)
        curtain = boards.curtain(session.cast.names[session.next_person or 0], lift, palette, width)
        headed = above([*(boards.headline(each, palette, width) for each in large), curtain])
        for below in (headed, curtain) if large else (curtain,):
            table, _ = whole_table(marks, width, height - below.height)
            if table.height + below.height <= height:
                break
        return above([table, below]), self._scale
