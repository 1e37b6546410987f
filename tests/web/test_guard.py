"""Nobody gets in where they do not belong, and no message does harm."""

import json
import re
from base64 import b64decode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from websockets.exceptions import InvalidStatus

import tablekit.web
from tablekit.loading.discovery import find
from tablekit.loading.loader import load
from tablekit.web.addresses import public_url
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.storage.record import new_token
from tests.toys import TOYS
from tests.web.guests import Guest, Refused, drawings_in_hand, fetch, host_of, party, socket_to

CLIENT = Path(tablekit.web.__file__).with_name("client")


@pytest.mark.parametrize(
    "host",
    [
        *("other.test", "127.0.0.1.other.test:80", "table.test.x", "[", ""),
        *("evil.example@127.0.0.1", "127.0.0.1/evil.example", "localhost:evil.example"),
    ],
)
def test_a_name_that_is_not_the_servers_is_refused(site, host):
    response = fetch(site, "api/games", headers={"Host": host})
    assert (response.status_code, "--url" in response.text) == (403, True)


@pytest.mark.parametrize("host", ["localhost:1", "TABLE.test", "192.0.2.7:7529", "[::1]:7529"])
def test_the_servers_own_names_and_any_number_are_accepted(site, host):
    assert fetch(site, "api/games", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_open_neither_a_table_nor_a_socket(site, origin):
    opening = fetch(site, "api/tables", "POST", json={"game": "hearts"}, headers={"Origin": origin})
    assert opening.status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        Guest(site, host_of(site, "hearts").code, origin=origin)


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        ("https://cards.test/games", "https://cards.test", "/games/"),
        ("https://cards.test:443", "https://cards.test", "/"),
        ("HTTP://Cards.Test:80/Games//", "http://cards.test", "/Games/"),
        ("https://cards.test:80", "https://cards.test:80", "/"),
        ("https://[2001:DB8::1]:0443", "https://[2001:db8::1]", "/"),
    ],
)
def test_behind_a_proxy_the_public_address_is_the_origin_and_the_link(serve, typed, origin, path):
    site = serve(url=public_url(typed), is_proxied=True)
    guest = Guest(site, host_of(site, "hearts").code, origin=origin)
    assert guest.table["link"] == origin + path + guest.code


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("BCDFGH/", "BCDFGH"),
        ("BCDFGH/?tv", "BCDFGH?tv"),
        ("api/games/", "api/games"),
        ("javascript:x/", "javascript%3Ax"),
    ],
)
def test_a_final_slash_is_dropped_without_leaving_a_proxys_path_or_tls(site, asked, meant):
    public = "https://cards.test/games/"
    assert urljoin(public + asked, fetch(site, asked).headers["location"]) == public + meant


@pytest.mark.parametrize("route", ["", "BCDFGH", "client/main.js", "api/games", "no/such/page"])
def test_every_response_carries_a_strict_policy(site, route):
    policy = fetch(site, route).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


def test_the_client_names_no_other_host_and_never_writes_markup():
    sources = [path.read_text("utf-8") for path in CLIENT.rglob("*") if path.is_file()]
    assert len(sources) > 10
    for source in sources:
        assert not re.search(r"innerHTML|insertAdjacentHTML|https?://(?!www.w3.org/2000/)", source)


def test_a_token_is_in_no_link_and_not_in_the_database(serve, tmp_path):
    ann, bo = party(serve(), "goofspiel")
    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").glob("*-wal"))
    assert b"Person 2" in stored
    assert not any(g.token.encode() in stored or g.token in g.table["link"] for g in (ann, bo))


def test_a_token_opens_only_its_own_seat_at_its_own_table(site):
    (ann, _), (other, _) = party(site, "goofspiel"), party(site, "goofspiel")
    for token in (other.token, new_token()):
        stranger = Guest(site, ann.code, token)
        assert (stranger.scene["own"], stranger.table["is_host"]) == (None, False)
    with pytest.raises(Refused, match="not a token"):
        Guest(site, ann.code, "")


@pytest.mark.parametrize("game", [str(TOYS["golf"]), "golf.py", "os", "bone-toss", "herts"])
def test_a_browser_can_name_only_the_games_on_offer(site, game):
    response = fetch(site, "api/tables", "POST", json={"game": game})
    assert (response.status_code, response.json()["reason"][:16]) == (400, "there is no game")
    with pytest.raises(Refused, match="there is no game"):
        host_of(site, "hearts").ask("set_up", game=game)


def test_a_browser_can_set_no_path_and_no_seed(site, tmp_path):
    topics = tmp_path / "topics.txt"
    topics.write_text("A private note\n")
    for game, setup, reason in [
        ("compatibility", {"options": {"topics": str(topics)}}, "cannot be a path"),
        ("compatibility", {"options": {"pictures": str(tmp_path)}}, "cannot be a path"),
        ("compatibility", {"options": {"Topics": str(topics)}}, "there is no option"),
        ("trouble", {"options": {"deck": str(topics)}}, "there is no option"),
        ("hearts", {"house_rules": [str(TOYS["golf"])]}, "there is no house rule"),
        ("hearts", {"house_rules": ["bone-toss"]}, "there is no house rule"),
        ("hearts", {"options": {"seed": 1}}, "there is no option"),
        ("hearts", {"seed": 1}, "there is no field 'seed'"),
    ]:
        with pytest.raises(Refused, match=reason):
            host_of(site, game, **setup)
    assert fetch(site, "api/tables", "POST", json={"game": "hearts", "seed": 1}).status_code == 400


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "must be a JSON object"),
        ("[1]", "must be a JSON object"),
        pytest.param("[" * 50_000, "must be a JSON object", id="deep"),
        pytest.param('{"id": ' + "9" * 9_000 + "}", "must be a JSON object", id="long"),
        (b"\xff\xfe\x00", "must be a JSON object"),
        ('{"type": "mvoe"}', "did you mean 'move'"),
        ('{"type": []}', "there is no type of message"),
        ('{"type": "ping", "id": {}}', "'id' must be a whole number"),
        ('{"type": "sit"}', "'name' is missing"),
        ('{"type": "sit", "name": "A", "seat": true}', "'seat' is of the wrong type"),
        ('{"type": "sit", "name": "A", "room": 1}', "there is no field 'room'"),
        ('{"type": "set_up", "options": {"hands": [[1]]}}', "'options' is of the wrong type"),
        ('{"type": "set_up", "options": {"hands": 1e99}}', "option hands takes"),
        ('{"type": "sit", "name": "\\ud800"}', "must be a JSON object"),
        ('{"type": "set_up", "seats": 5}', "Hearts is for 4 players"),
        ('{"type": "move", "turn": "1.0", "move": "x"}', "you have no seat"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause_and_the_connection_goes_on(site, text, reason):
    host = host_of(site, "hearts")
    host.socket.send(text)
    with pytest.raises(Refused, match=reason):
        host.answer()
    assert host.ask("sit", name="Ann").table["seat"] == 0


def test_no_run_of_messages_makes_the_server_stumble(site, caplog):
    host = host_of(site, "compatibility")
    guests = [host, Guest(site, host.code)]
    odd = st.sampled_from(["\ud800", "\x00", "'; --", "", "é" * 40, 10**30, -1, 1.5, None, True])
    word, number = (
        st.sampled_from(["Ann", "pick owl", "random", "hearts", "1.0"]),
        st.integers(0, 4),
    )
    options = st.dictionaries(st.sampled_from(["track", "rounds"]), odd | st.lists(odd | number))
    fields = {
        "sit": {"name": word | odd, "seat": number | odd},
        "set_up": {"game": word | odd | st.none(), "seats": number | odd, "options": options},
        "give": {"seat": number, "bot": word | odd, "claim": number | odd},
        "move": {"turn": word, "move": word | odd},
        "rearrange": {"turn": word, "moves": st.lists(word | odd)},
        "stand": {},
        "lobby": {},
        "become_host": {},
        "recover": {"word": word | odd},
        "turn_down": {"claim": number | odd},
        "set_clock": {"seconds": number | odd},
        "nudge": {"seat": number | odd},
        "move_for": {"seat": number | odd},
        "dismiss": {},
    }
    message = st.one_of(
        st.fixed_dictionaries({"type": st.just(kind)}, optional=each)
        for kind, each in fields.items()
    )

    @settings(max_examples=400)
    @given(st.sampled_from(guests), message)
    def send(guest, message):
        with suppress(Refused):
            guest.ask(**message)

    send()
    assert caplog.text == ""


def test_the_first_message_must_be_a_hello(site):
    with socket_to(site, host_of(site, "hearts").code) as socket:
        socket.send('{"type": "start"}')
        assert json.loads(socket.recv())["reason"] == "the first message must be a hello"


@pytest.mark.filterwarnings("ignore:the picture 'e.jpg' is left out")
def test_photos_are_scaled_down_turned_upright_and_named_by_no_path(serve, tmp_path):
    folder, notes = tmp_path / "holiday", Image.Exif()
    notes.update({0x0112: 6, 0x010F: "A camera's maker"})  # On its side, and who made it.
    folder.mkdir()
    for name in "abcde":
        Image.new("RGB", (2_000, 1_000), "red").save(folder / f"{name}.jpg", exif=notes)
    pack = load("compatibility", options={"pictures": folder}).options.pictures
    (folder / "e.jpg").write_bytes((folder / "e.jpg").read_bytes()[:700])
    site = serve(catalogue=Catalogue.of_one(find("compatibility"), [], {"pictures": pack}))
    host, _ = party(site, "compatibility", seats=2)
    drawings = drawings_in_hand(host)
    inside = re.findall(r"data:image/\w+;base64,([^\"]+)", "".join(drawings))
    assert (len(drawings), len(inside)) == (5, 4)
    photo = Image.open(BytesIO(b64decode(inside[0])))
    assert (photo.height == 2 * photo.width < 1_000, dict(photo.getexif())) == (True, {})
    assert "holiday" not in json.dumps([host.frames, drawings])
