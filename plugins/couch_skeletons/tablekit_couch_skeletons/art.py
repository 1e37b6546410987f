"""The drawings, as SVG. Each number has a hat and a pose, and each colour a wallpaper."""

BONE, LINE, GOLD = "#fff8e7", "#2a1838", "#ffc93c"
COUCH_MARGIN = (0.34, 0.44, 0.52, 0.44)

# A wallpaper's tile is 84 square, so that the teams differ by more than colour.
_WALLPAPERS = {
    "purple": '<path d="M22 0h40v84h-40z"/>',
    "pink": '<circle cx="21" cy="21" r="15"/><circle cx="63" cy="63" r="15"/>',
}
_THIRD_WALLPAPER = '<path d="M0 30L42 0L84 30V62L42 32L0 62Z"/>'

# From the shoulder, the elbow and the hand of an arm on the right. The left is its mirror.
_RESTING, _WAVING, _ON_HIP, _SHRUGGING = (
    ((150, 520), (104, 598)),
    ((172, 446), (196, 336)),
    ((180, 500), (92, 556)),
    ((128, 512), (192, 452)),
)
_POSES = (
    (_RESTING, _WAVING),
    (_ON_HIP, _ON_HIP),
    (_SHRUGGING, _SHRUGGING),
    (_RESTING, _RESTING),
    (_ON_HIP, _WAVING),
    (_SHRUGGING, _ON_HIP),
    (_RESTING, _SHRUGGING),
)

# Each is drawn about the middle of the skull, whose top is at -108.
_HATS = (
    # A party hat
    f'<path d="M-46-92L14-204L62-84Q10-108-46-92Z" fill="{GOLD}"/>'
    '<path d="M-22-136L50-116M-4-168L34-156" stroke="#e5484d" stroke-width="13"/>'
    '<circle cx="15" cy="-206" r="16" fill="#fff"/>',
    # Headphones
    '<path d="M-108-10C-126-168 126-168 108-10" fill="none" stroke-width="24"/>'
    '<rect x="-136" y="-44" width="46" height="92" rx="22" fill="#35c6d6"/>'
    '<rect x="90" y="-44" width="46" height="92" rx="22" fill="#35c6d6"/>',
    # A top hat
    '<path d="M-60-92L-70-200H70L60-92Z" fill="#3a3347"/>'
    '<path d="M-61-100L-64-132H64L61-100Z" fill="#e5484d"/>'
    '<rect x="-108" y="-104" width="216" height="26" rx="13" fill="#3a3347"/>',
    # A bow
    '<g transform="translate(44 -104) rotate(18)" fill="#35c6d6">'
    '<path d="M0 0C-90-86-104 70 0 0C90-86 104 70 0 0Z"/><circle r="19"/></g>',
    # Sunglasses
    '<path d="M-106-26H106L94 16C84 46 22 46 12-2H-12C-22 46-84 46-94 16Z" fill="#1c1426"/>'
    '<path d="M-70 14L-52-10M38 14L56-10" stroke="#fff" stroke-width="9"/>',
    # A bobble hat
    '<circle cy="-176" r="27" fill="#fff"/><path d="M-98-68C-98-188 98-188 98-68Z" fill="#ff8a3c"/>'
    '<rect x="-110" y="-88" width="220" height="42" rx="18" fill="#fff"/>'
    '<path d="M-70-78v22M-35-78v22M0-78v22M35-78v22M70-78v22" stroke-width="5"/>',
    # A pirate's hat and patch
    '<path d="M-136-66C-84-92-90-180 0-180S84-92 136-66Q0-98-136-66Z" fill="#3a3347"/>'
    '<path d="M-22-150L22-112M22-150L-22-112" stroke="#fff" stroke-width="11"/>'
    '<path d="M-50-76L102 22"/><circle cx="44" cy="2" r="34" fill="#1c1426"/>',
    # A chef's hat
    '<path d="M-66-112C-130-122-106-204-50-180C-34-226 34-226 50-180C106-204 130-122 66-112Z"'
    ' fill="#fff"/><rect x="-72" y="-118" width="144" height="44" rx="8" fill="#fff"/>',
    # A cowboy's hat
    '<path d="M-66-90C-72-196-30-188 0-170C30-188 72-196 66-90Z" fill="#c98a4b"/>'
    '<path d="M-142-124C-96-84 96-84 142-124C140-40-140-40-142-124Z" fill="#c98a4b"/>',
    # A crown
    f'<path d="M-72-82L-92-180L-42-138L0-198L42-138L92-180L72-82Q0-102-72-82Z" fill="{GOLD}"/>'
    '<circle cy="-128" r="13" fill="#e5484d" stroke-width="5"/>',
)

_SKULL = f"""
<path d="M-52 70V104Q-52 128-26 128H26Q52 128 52 104V70Z" fill="{BONE}"/>
<path d="M0-108C66-108 106-64 106-8C106 34 88 56 64 64Q66 94 40 96H-40Q-66 94-64 64
C-88 56-106 34-106-8C-106-64-66-108 0-108Z" fill="{BONE}"/>
<path d="M-26 80V112M0 82V114M26 80V112" stroke-width="6"/>
<g fill="{LINE}"><ellipse cx="-44" cy="2" rx="27" ry="31"/><ellipse cx="44" cy="2" rx="27" ry="31"/>
<path d="M0 38L-10 58H10Z"/></g>
<path d="M-36-8h.1M52-8h.1" stroke="#fff" stroke-width="17"/>
"""
_PELVIS = (
    f'<path d="M0 574C-30 540-86 548-72 590C-62 620-24 630 0 628C24 630 62 620 72 590'
    f'C86 548 30 540 0 574Z" fill="{BONE}"/>'
)


def skeleton(number: int, colour: str) -> str:
    """A skeleton that sits with its legs over the edge of a cushion."""
    left, right = _POSES[(number - 1) % len(_POSES)]
    tile = _WALLPAPERS.get(colour, _THIRD_WALLPAPER)
    ribs = ((410, 66), (444, 74), (478, 68), (510, 50))
    chest = "".join(f"M{-half} {y + 14}Q0 {y - 14} {half} {y + 14}" for y, half in ribs)
    swing = 34 if number % 2 else 0
    return f"""<svg viewBox="0 0 586 836">
<pattern id="wall" width="84" height="84" patternUnits="userSpaceOnUse">
<g fill="#fff" fill-opacity=".13">{tile}</g></pattern>
<rect width="586" height="836" rx="30" fill="url(#wall)"/>
<path d="M0 640Q0 606 40 606H546Q586 606 586 640V806Q586 836 556 836H30Q0 836 0 806Z"
 fill="{LINE}" fill-opacity=".42"/>
<g transform="translate(336 4)" stroke="{LINE}" stroke-width="8" stroke-linecap="round"
 stroke-linejoin="round">
{_bones("M0 350V580", 22)}{_bones(chest, 17)}{_bones("M-84 392Q0 372 84 392", 17)}{_PELVIS}
{_leg(swing)}{_arm(*right)}<g transform="scale(-1 1)">{_leg(0)}{_arm(*left)}</g>
<g transform="translate(8 240) rotate({(5, -5, 8)[number % 3]})">{_SKULL}
{_HATS[(number - 1) % len(_HATS)]}</g></g></svg>"""


def couch() -> str:
    """A couch with a cushion for each of five cards, which are 100 by 140 and 8 apart."""
    spots = [44 + 108 * spot for spot in range(5)]
    backs = "".join(
        f'<rect x="{x - 3}" y="14" width="106" height="156" rx="22" fill="#e9a23b"/>'
        f'<path d="M{x + 16} 25H{x + 84}" stroke="#f7c672" stroke-width="5"/>'
        f'<path d="M{x + 32} 66h.1M{x + 68} 66h.1M{x + 50} 94h.1M{x + 32} 122h.1M{x + 68} 122h.1"'
        ' stroke="#b5701c" stroke-width="7"/>'
        for x in spots
    )
    seats = "".join(
        f'<rect x="{x - 4}" y="160" width="108" height="38" rx="14" fill="#f2b350"/>' for x in spots
    )
    arm = (
        '<path d="M10 122V200Q10 212 22 212H42V122Z" fill="#d98c28"/>'
        '<circle cx="23" cy="116" r="21" fill="#e9a23b"/>'
        '<path d="M23 116a4 4 0 1 1 6 4a10 10 0 1 1 4-11" fill="none" stroke="#b5701c"/>'
        '<path d="M28 212H50L44 223H31Z" fill="#5a3420"/>'
    )
    return f"""<svg viewBox="0 0 620 226">
<ellipse cx="310" cy="219" rx="304" ry="7" fill-opacity=".28"/>
<g stroke="#6b3d14" stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round">
<path d="M26 200V44Q26 8 66 7Q310-4 554 7Q594 8 594 44V200Z" fill="#c97c1e"/>{backs}
<rect x="30" y="186" width="560" height="26" rx="8" fill="#c97c1e"/>{seats}
{arm}<g transform="translate(620 0) scale(-1 1)">{arm}</g></g></svg>"""


def _bones(path: str, width: int) -> str:
    outline = f'<path d="{path}" fill="none" stroke-width="{width + 14}"/>'
    return f'{outline}<path d="{path}" fill="none" stroke="{BONE}" stroke-width="{width}"/>'


def _joint(x: int, y: int, radius: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{BONE}" stroke-width="7"/>'


def _arm(elbow: tuple[int, int], hand: tuple[int, int]) -> str:
    (x, y), way = hand, complex(*hand) - complex(*elbow)
    tips = (way / abs(way) * 36 * 1j**turn for turn in (-0.8, -0.25, 0.15, 0.55))
    fingers = "".join(f"M{x} {y}l{tip.real:.0f} {tip.imag:.0f}" for tip in tips)
    bones = _bones(f"M88 396L{elbow[0]} {elbow[1]}L{x} {y}", 19) + _bones(fingers, 9)
    return bones + _joint(88, 396, 19) + _joint(*elbow, 18) + _joint(x, y, 17)


def _leg(swing: int) -> str:
    x, y = 66 + swing, 730 - swing // 3
    foot = f'<path d="M{x - 16} {y + 20}q-4-34 26-28q44 8 42 28z" fill="{BONE}" stroke-width="7"/>'
    return _bones(f"M44 606L78 640L{x} {y}", 23) + _joint(78, 640, 23) + foot
