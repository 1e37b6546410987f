"""Topics that are still to come are known only to whoever brought them."""

import json
import random

from tablekit import Pack
from tablekit.loading.discovery import find
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.guests import Guest, fetch, party, play_out, save_of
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
