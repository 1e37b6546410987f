"""Topics that are still to come are known only to whoever brought them."""

import json
import random

import pytest

from tablekit import Pack
from tablekit.loading.discovery import find
from tablekit.web.rooms.catalogue import Catalogue
from tests.toys import EXAMPLES
from tests.web.guests import Guest, Refused, fetch, host_of, party, play_out, save_of
from tests.web.servers import in_thread

TOPICS = [f"surprise{number:03}" for number in range(120)]
BRIEF = {"track": [1], "rounds": 1}


def after_a_match(site, **options):
    guests = party(site, "compatibility", seats=2, options=BRIEF | options)
    play_out(guests, random.Random(1))
    return guests


def topics_known_to(guest):
    """All that someone can find, in their frames and by every route."""
    routes = ["matches", "saves/1", "matches/1", "matches/1?seat=0"]
    texts = [fetch(guest.site, f"api/tables/{guest.code}/{route}").text for route in routes]
    found = json.dumps([*texts, save_of(guest).text, guest.look().frames])
    return sum(topic in found for topic in TOPICS)


def test_during_the_next_match_only_the_typist_can_find_a_topic_that_is_still_to_come(site):
    ann, bo = after_a_match(site, topics=TOPICS)
    assert (ann.table["downloadable"], bo.table["downloadable"]) == (True, False)
    watcher = Guest(site, ann.ask("start").code)
    assert max(topics_known_to(bo), topics_known_to(watcher)) <= 2
    assert TOPICS[-1] in save_of(ann).text
    assert "somebody's own list" in save_of(bo).json()["reason"]
    route = f"api/tables/{ann.code}/matches?key="
    listed = [fetch(site, route + each.table["download_key"]).json() for each in (ann, bo)]
    assert [each[0]["downloadable"] for each in listed] == [True, False]


def test_topics_stay_secret_when_edited_or_put_aside_and_are_free_once_taken_out(site):
    ann, bo = after_a_match(site, topics=TOPICS)
    ann.ask("lobby").ask("set_up", options={"topics": [*TOPICS[1:], "Rain"]})
    assert topics_known_to(bo) == 1
    ann.ask("set_up", game="goofspiel")
    assert topics_known_to(bo) == 1
    ann.ask("set_up", game="compatibility").ask("set_up", options={})
    assert save_of(bo).status_code == 200


def test_a_later_host_neither_sees_nor_loses_the_topics_and_they_follow_their_typist(tmp_path):
    with in_thread(tmp_path, host_grace=0) as site:
        ann, bo = after_a_match(site, topics=TOPICS)
        ann.gone(bo)
        bo.ask("become_host").ask("lobby").ask("set_up", options={"rounds": 2})
    with in_thread(tmp_path, port=site.port):
        bo = bo.again()
        assert (bo.table["options"], topics_known_to(bo)) == ({"rounds": 2}, 1)
        assert topics_known_to(Guest(site, ann.code).ask("recover", word=ann.table["word"])) == 120


def test_topics_from_the_command_line_belong_to_the_servers_owner(serve):
    site = serve(catalogue=Catalogue.of_one(find("compatibility"), [], {"topics": Pack(TOPICS)}))
    ann, bo = after_a_match(site)
    assert topics_known_to(ann) == 1
    assert bo.ask("recover", word=site.registry.services.owners_word).table["downloadable"]
    assert topics_known_to(bo) == 120


def at_anthill(site):
    ann = host_of(site, "anthill").ask("sit", name="Ann", seat=0)
    return ann, Guest(site, ann.code).ask("sit", name="Bo", seat=1)


def deck_of(site, guest, seat):
    game = site.registry.rooms[guest.code].game
    return getattr(game.options, f"deck{seat + 1}")


def test_each_player_brings_a_deck_list_that_the_other_never_gets(site):
    ann, bo = at_anthill(site)
    ann.ask("add", option="deck1", words=["11 beetle"])
    bo.ask("add", option="deck2", words=["10 beetle", "2 bOOt"])
    ann.ask("start")
    assert (deck_of(site, ann, 0), deck_of(site, ann, 1)) == (
        ("11 beetle",),
        ("10 beetle", "2 bOOt"),
    )
    play_out([ann, bo], random.Random(1))
    assert "bOOt" not in json.dumps([ann.look().frames, save_of(ann).text])
    assert bo.look().table["added"]["deck2"]["own"] == ["10 beetle", "2 bOOt"]


def test_the_host_is_told_whose_deck_list_was_refused_until_it_is_put_right(site):
    ann, bo = at_anthill(site)
    with pytest.raises(Refused, match="did you mean 'Beetle'"):
        bo.ask("add", option="deck2", words=["10 Beatle"])
    assert ann.look().table["notice"].startswith("Bo's deck list was refused.")
    assert "Beatle" not in json.dumps(ann.frames)
    bo.ask("add", option="deck2", words=["10 Beetle"])
    assert ann.look().table["notice"] == ""


def test_only_its_owner_is_told_why_a_list_does_not_fit_new_settings(serve, tmp_path):
    rules = EXAMPLES["anthill"].read_text("utf-8")
    rules = rules.replace("class Options:", "class Options:\n    copies: int = tk.option(12, '')")
    rules = rules.replace("*LISTS.decks(", "*tk.DeckLists(POOL * options.copies).decks(")
    (tmp_path / "anthill.py").write_text(rules, "utf-8")
    ann, bo = at_anthill(serve(catalogue=Catalogue({"anthill": find(tmp_path / "anthill.py")})))
    bo.ask("add", option="deck2", words=["10 Leech"])
    ann.ask("set_up", options={"copies": 4})
    ann.ask("add", option="deck1", words=["4 Beetle", "4 Queen", "2 Boot"])
    with pytest.raises(Refused, match=r"^Bo's list does not fit these settings$"):
        ann.ask("start")
    assert "at most 4 of 'Leech'" in bo.look().table["notice"]


def test_a_deck_list_is_only_for_ones_own_seat_and_goes_with_one_to_another(site):
    ann, bo = at_anthill(site)
    with pytest.raises(Refused, match="cannot add to 'deck2'"):
        ann.ask("add", option="deck2", words=["10 Beetle"])
    with pytest.raises(Refused, match="did you mean 'Beetle'"):
        ann.ask("add", option="deck1", words=["10 Beatle"])
    ann.ask("add", option="deck1", words=["12 Queen"])
    bo.ask("stand")
    ann.ask("sit", name="Ann", seat=1).ask("start")
    assert (deck_of(site, ann, 0)[0], deck_of(site, ann, 1)) == ("3 Beetle", ("12 Queen",))
