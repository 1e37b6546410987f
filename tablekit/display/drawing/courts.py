"""The king, queen, jack and joker. Each is drawn about the middle of a card 630 by 880."""

from tablekit.display.drawing.svg import GOLD, INK, mixed, placed

_FACE = """
<path d="M-30-190V-140H30V-190Z" fill="{skin}"/>
<path d="M-58-292V-236C-58-192-28-166 0-166S58-192 58-236V-292Z" fill="{skin}"/>
<g transform="translate({glance} 0)" fill="none" stroke-width="4">
<path d="M-42-262Q-28-272-13-263M42-262Q28-272 13-263M2-250L10-220Q3-214-5-218"/>
<path d="M-41-245Q-27-257-14-245Q-27-237-41-245ZM41-245Q27-257 14-245Q27-237 41-245Z"
 fill="#fff" stroke-width="3"/>
<path d="M-25-246h.1M29-246h.1" stroke-width="12"/></g>
<path d="M-38-216h.1M40-216h.1" stroke="{blush}" stroke-width="22"/>
"""
_ROBE = """
<path d="M-228 0C-222-84-176-132-52-160H52C176-132 222-84 228 0Z" fill="{main}"/>
<path d="M-186 0C-182-56-160-96-122-122M186 0C182-56 160-96 122-122" fill="none"
 stroke="{gold}" stroke-width="13" stroke-dasharray="0.1 24"/>
<path d="M-150 0C-146-60-124-108-84-150H84C124-108 146-60 150 0Z" fill="{second}"/>
"""
_KING = """
<path d="M-56-300C-92-280-80-236-94-206C-104-178-74-160-52-176H52C74-160 104-178 94-206
C80-236 92-280 56-300Z" fill="{silver}"/>
{robe}
<path d="M-46 0V-150H46V0Z" fill="{gold}"/>
<path d="M0-84L22-52L0-20L-22-52Z" fill="{main}"/>
<path d="M-50-164L-128-140C-122-84-92-36-46-8V-120ZM50-164L128-140C122-84 92-36 46-8V-120Z"
 fill="#fff"/>
<path d="M-100-126v14M-70-104v14M-90-84v10M-62-56v14M100-126v14M70-104v14M90-84v10M62-56v14"
 stroke-width="8"/>
{face}
<path d="M-58-232C-66-170-38-124 0-98C38-124 66-170 58-232C50-204 30-198 0-200
C-30-198-50-204-58-232Z" fill="{silver}"/>
<path d="M-26-168Q-22-146-12-132M0-166V-122M26-168Q22-146 12-132" fill="none" stroke-width="3"/>
<path d="M-13-186Q0-174 13-186Z" fill="{lips}" stroke-width="3"/>
<path d="M2-208C-14-216-26-198-48-200C-36-180-10-186 2-196C14-186 40-180 52-200
C30-198 18-216 2-208Z" fill="#fff" stroke-width="4"/>
<path d="M-62-316C-60-386 60-386 62-316Z" fill="{main}"/>
<path d="M-66-300L-88-378L-40-338L0-392L40-338L88-378L66-300Z" fill="{gold}"/>
<rect x="-70" y="-310" width="140" height="28" rx="9" fill="{gold}"/>
<g fill="{main}" stroke-width="4"><circle cx="-88" cy="-382" r="10"/>
<circle cy="-398" r="11"/><circle cx="88" cy="-382" r="10"/></g>
<path d="M-44-296h.1M0-296h.1M44-296h.1M0-340h.1" stroke="{main}" stroke-width="15"/>
<path d="M160-136V-362L178-400L196-362V-136Z" fill="{silver}"/>
<path d="M178-356V-140" stroke-width="3"/>
<rect x="167" y="-130" width="22" height="92" fill="{gold}"/>
<rect x="128" y="-146" width="100" height="22" rx="11" fill="{gold}"/>
<circle cx="178" cy="-34" r="16" fill="{gold}"/>
{hand}
"""
_QUEEN = """
<path d="M-50-316C-104-300-84-240-104-204C-126-166-104-128-70-126H70C104-128 126-166 104-204
C84-240 104-300 50-316Z" fill="{hair}"/>
{robe}
<path d="M-74-110L-36 0H36L74-110Z" fill="{main}"/>
<path d="M-42-72L32-40L-22-10M42-72L-32-40L22-10" fill="none" stroke="{gold}"/>
<path d="M-94-150C-96-62 96-62 94-150L50-162H-50Z" fill="#fff"/>
<path d="M-30-180C-30-160-50-156-68-152C-60-92 60-92 68-152C50-156 30-160 30-180Z"
 fill="{skin}"/>
<g transform="translate(0 -22) scale(.92)">{head}</g>
<path d="M-38-152Q0-112 38-152" fill="none" stroke="{gold}" stroke-width="11"
 stroke-dasharray="0.1 13"/>
<path d="M0-134L11-118L0-102L-11-118Z" fill="{main}" stroke-width="3"/>
<path d="M-15-198Q-6-208 1-202Q8-208 17-198Q1-182-15-198Z" fill="{lips}" stroke="none"/>
<path d="M0-296C-10-274-40-270-56-246C-74-280-60-318 0-318S74-280 56-246C40-270 10-274 0-296Z"
 fill="{hair}"/>
<path d="M-76-232Q-76-206-90-180M76-232Q76-206 90-180" fill="none" stroke-width="3"/>
<path d="M-58-300L-80-360Q-52-338-40-340L-38-372Q-22-346-14-350L0-392L14-350Q22-346 38-372
L40-340Q52-338 80-360L58-300Q0-320-58-300Z" fill="{gold}"/>
<g fill="#fff" stroke-width="4"><circle cx="-81" cy="-365" r="9"/><circle cx="81" cy="-365" r="9"/>
<circle cx="-38" cy="-377" r="8"/><circle cx="38" cy="-377" r="8"/><circle cy="-397" r="10"/></g>
<path d="M0-332h.1M-36-322h.1M36-322h.1" stroke="{main}" stroke-width="14"/>
<path d="M178-44V-280" stroke-width="8"/>
<path d="M178-170C150-174 138-196 136-220C164-216 178-198 178-170ZM178-200C206-204 218-226 220-250
C192-246 178-228 178-200Z" fill="{leaf}" stroke-width="4"/>
<g transform="translate(178 -312)" fill="{main}" stroke-width="4"><circle cy="-27" r="21"/>
<circle cx="26" cy="-8" r="21"/><circle cx="16" cy="22" r="21"/><circle cx="-16" cy="22" r="21"/>
<circle cx="-26" cy="-8" r="21"/><circle r="17" fill="{gold}"/></g>
{hand}
"""
_JACK = """
<path d="M-56-304C-86-290-78-236-86-212C-98-184-66-170-48-190H48C66-170 98-184 86-212
C78-236 86-290 56-304Z" fill="{hair}"/>
{robe}
<path d="M-70 0V-150H70V0Z" fill="{gold}"/>
<path d="M-70-118L0-82L70-118V-88L0-52L-70-88ZM-70-58L0-22L70-58V-28L-16 0H16L-70-28Z"
 fill="{main}" stroke="none"/>
<path d="M-70 0V-150M70 0V-150"/>
{face}
<path d="M-34-172L0-150L34-172L88-146L44-104L0-146L-44-104L-88-146Z" fill="#fff"/>
<path d="M-15-198Q2-186 19-200" fill="none" stroke="{lips}"/>
<path d="M-60-296V-258Q-44-272-40-286Q0-272 40-286Q46-270 60-258V-296Z" fill="{hair}"/>
<path d="M10-340C20-402 84-418 132-400C116-392 118-384 104-378C100-364 88-364 78-358
C64-342 40-336 10-340Z" fill="#fff"/>
<path d="M24-346Q56-388 108-396" fill="none" stroke-width="3"/>
<path d="M-66-304C-122-330-84-378-14-372C50-368 108-334 66-304Z" fill="{main}"/>
<rect x="-70" y="-314" width="140" height="24" rx="10" fill="{gold}"/>
<circle cx="36" cy="-318" r="14" fill="{second}" stroke-width="4"/>
<rect x="170" y="-320" width="16" height="296" rx="6" fill="{gold}"/>
<path d="M186-296C206-296 216-306 226-320C244-290 244-256 226-228C216-242 206-254 186-254Z
M170-290L136-275L170-260ZM178-400C196-366 204-340 178-312C152-340 160-366 178-400Z"
 fill="{silver}"/>
{hand}
"""
_HAND = """
<rect x="152" y="-112" width="54" height="54" rx="20" fill="{skin}"/>
<path d="M182-94h22M182-77h22" stroke-width="3"/>
"""
_JOKER = """
<path d="M-150 120C-150 10-110-130-40-156H40C110-130 150 10 150 120Z" fill="{second}"/>
<path d="M0-156H40C110-130 150 10 150 120H0Z" fill="{main}"/>
<path d="M-70-30L-42 20L-70 70L-98 20ZM70-30L98 20L70 70L42 20Z" fill="{gold}"/>
<path d="M-150 120H150L140 196L100 150L52 210L0 152L-52 210L-100 150L-140 196Z" fill="{gold}"/>
{face}
<path d="M-30-204Q2-164 34-204Q2-194-30-204Z" fill="#fff" stroke="{lips}"/>
<path d="M-36-172Q0-150 36-172L136-116L66-116L72-52L22-104L0-40L-22-104L-72-52L-66-116L-136-116Z"
 fill="#fff"/>
<path d="M-30-300C-44-360-16-410 40-424C20-392 40-350 30-300Z" fill="{gold}"/>
<path d="M-62-270C-76-310-116-316-146-274C-150-372-30-392 0-290Z" fill="{main}"/>
<path d="M62-270C76-310 116-316 146-274C150-372 30-392 0-290Z" fill="{second}"/>
<path d="M-64-268Q0-296 64-268V-290Q0-318-64-290Z" fill="{gold}"/>
<g fill="{gold}" stroke-width="4"><circle cx="-146" cy="-262" r="15"/>
<circle cx="146" cy="-262" r="15"/><circle cx="50" cy="-426" r="15"/>
<circle cx="-72" cy="-44" r="11"/><circle cy="-32" r="11"/><circle cx="72" cy="-44" r="11"/></g>
"""
FIGURES = {"K": _KING, "Q": _QUEEN, "J": _JACK}

# For each suit: the second colour of its robes, its skin and its hair.
_COLOURINGS = {
    "S": ("#3567b5", "#f6d7b8", "#7b5aa6"),
    "H": ("#27406e", "#fadcc0", "#f3c65a"),
    "C": ("#2f8f6b", "#c98f62", "#4a3a3a"),
    "D": ("#e8862e", "#e6b88c", "#a8502a"),
}
_PEN = f'stroke="{INK}" stroke-width="5" stroke-linejoin="round" stroke-linecap="round"'


def court(rank: str, suit: str, pip: str, colour: str, low_ink: bool) -> str:
    """A figure from the waist up, both ways, with its suit on a medal between them."""
    half = _painted(FIGURES[rank], suit, colour, low_ink)
    belt = "#fff" if low_ink else GOLD
    middle = f'<rect x="-234" y="-11" width="468" height="22" rx="11" fill="{belt}"/>'
    medal = '<circle r="58" fill="#fff"/>'
    return f"<g {_PEN}>{half}{placed(half, 0, 0, -1)}{middle}{medal}</g>{placed(pip, 0, 0, 0.78)}"


def joker(colour: str, low_ink: bool) -> str:
    """A jester in cap and bells."""
    figure = _painted(_JOKER, "C" if colour == INK else "H", colour, low_ink)
    return f"<g {_PEN}>{placed(figure, 0, 120, 1.12)}</g>"


def _painted(figure: str, suit: str, colour: str, low_ink: bool) -> str:
    second, skin, hair = _COLOURINGS[suit]
    paints = {
        "main": "#39415a" if colour == INK else colour,
        "second": second,
        "skin": skin,
        "hair": hair,
        "blush": mixed(skin, "#e5484d", 0.22),
        "gold": GOLD,
        "silver": "#dfe4ea",
        "leaf": "#4da568",
    }
    paints = {**(dict.fromkeys(paints, "#fff") if low_ink else paints), "lips": "#b8323f"}
    face = _FACE.format(glance=2, **paints)
    head = face.split("/>", 1)[1]
    robe, hand = _ROBE.format(**paints), _HAND.format(**paints)
    return figure.format(face=face, head=head, robe=robe, hand=hand, **paints)
