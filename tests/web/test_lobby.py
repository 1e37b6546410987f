"""Seats, partners, settings, and who may change them."""

import random
import sys

import pytest
import segno

from tests.web.guests import Guest, Refused, fetch, host_of, party, play_out


def arrive(host, *names):
    return [Guest(host.site, host.code).ask("sit", name=name) for name in names]


def teams_of(guest):
    seats = guest.look().table["seats"]
    return [[s["name"] for s in seats if s["team"] == team] for team in range(len(seats) // 2)]


def test_the_table_grows_as_people_come_and_partners_stay_together(site):
    host = host_of(site, "compatibility")
    arrive(host, "Ann", "Bo", "Cy", "Di", "Ed")
    assert teams_of(host) == [["Ann", "Bo"], ["Cy", "Di"], ["Ed", ""]]


def test_whoever_finds_the_table_full_is_seated_once_it_has_room(site):
    host = host_of(site, "leduc")
    arrive(host, "Ann", "Bo", "Cy")
    assert [(each["name"], each["seat"]) for each in host.look().table["claims"]] == [("Cy", None)]
    host.ask("set_up", game="hearts")
    assert (host.names[:3], host.table["claims"]) == (["Ann", "Bo", "Cy"], [])


def test_people_choose_partners_by_moving_or_swapping(site):
    host = host_of(site, "compatibility")
    _, bo, cy = arrive(host, "Ann", "Bo", "Cy")
    bo.ask("sit", name="Bo", seat=3)
    assert teams_of(host) == [["Ann", ""], ["Cy", "Bo"]]
    cy.ask("sit", name="Cy", seat=0)
    assert teams_of(host) == [["Cy", ""], ["Ann", "Bo"]]


def test_a_newcomer_cannot_take_a_held_seat_or_a_name_in_use(site):
    host = host_of(site, "hearts")
    arrive(host, "Ann")
    for fields, reason in [
        ({"name": "Bo", "seat": 0}, "Ann has that seat"),
        ({"name": " aNN "}, "is called 'aNN' already"),
        ({"name": " "}, "cannot be empty"),
        ({"name": "B" * 31}, "at most 30"),
        ({"name": "Bo", "seat": -1}, "no such seat"),
    ]:
        with pytest.raises(Refused, match=reason):
            host.ask("sit", **fields)


def test_fewer_seats_push_out_bots_but_never_people(site):
    host = host_of(site, "compatibility", seats=8)
    arrive(host, "Bo", "Cy")
    host.ask("sit", name="Ann", seat=3).ask("give", seat=1, bot="random")
    assert teams_of(host.ask("set_up", seats=4)) == [["Bo", "Cy"], ["Ann", ""]]
    with pytest.raises(Refused, match="3 people are seated, and that has room for 2"):
        host.ask("set_up", game="leduc")


def test_another_game_keeps_the_people_and_drops_the_old_options(site):
    host = host_of(site, "compatibility", options={"double_up": True})
    arrive(host, "Ann", "Bo")
    host.ask("give", seat=1, bot="associate").ask("set_up", game="hearts")
    assert (host.names, host.table["options"]) == (["Ann", "Bo", "", ""], {})
    assert not any(seat["bot"] for seat in host.table["seats"])


def test_options_and_house_rules_reach_the_match(site):
    setup = {"options": {"highest": "7"}, "house_rules": ["bone-toss"]}
    ann, _ = party(site, "couch-skeletons", **setup)
    game = site.registry.rooms[ann.code].play.match.game
    assert (game.options.highest, game.house_rules[0].name) == (7, "bone-toss")


def test_bots_fill_the_empty_seats_and_play(site):
    host = host_of(site, "compatibility", options={"track": [1]})
    host.ask("sit", name="Bot").ask("start").play("pick owl").play("lock")
    assert [seat["bot"] for seat in host.table["seats"]] == [None, *["associate"] * 3]
    assert len(set(host.names)) == 4
    host.wait_for(lambda guest: guest.match["revision"] >= 8)


def test_people_and_bots_play_where_there_is_no_uvloop_as_on_windows(serve, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvloop", None)
    (ann,) = party(serve(), "goofspiel", people=1)
    ann.play("bid 1").wait_for(lambda guest: guest.legal and guest.match["revision"] >= 2)
    assert len(ann.legal) == 12


def test_a_rematch_keeps_the_seats_and_deals_afresh(site):
    ann, bo = guests = party(site, "goofspiel")
    with pytest.raises(Refused, match="started already"):
        ann.ask("start")
    play_out(guests, random.Random(1))
    seed = site.registry.rooms[ann.code].play.match.seed
    ann.ask("start")
    assert (bo.look().table["seat"], bo.match["number"], bo.match["revision"]) == (1, 2, 0)
    assert site.registry.rooms[ann.code].play.match.seed != seed


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("start", {}), ("lobby", {}), ("set_up", {"seats": 3}), ("give", {"seat": 1})],
)
def test_only_the_host_runs_the_table(site, kind, fields):
    (ann,) = arrive(host_of(site, "goofspiel"), "Ann")
    with pytest.raises(Refused, match="only the host"):
        ann.ask(kind, **fields)


def test_a_bot_plays_for_someone_who_has_gone_until_they_take_over(site):
    ann, bo = party(site, "goofspiel")
    with pytest.raises(Refused, match="Person 2 is here"):
        ann.ask("give", seat=1, bot="random")
    bo.gone(ann)
    ann.ask("give", seat=1, bot="random").wait_for(lambda guest: guest.match["revision"] == 1)
    bo = bo.again()
    assert bo.ask("sit", name="").table["seats"][1]["bot"] is None
    ann.look().play("bid 1")
    assert len(bo.look().legal) == 12


def test_a_new_device_gets_a_seat_only_from_the_host_and_the_old_one_loses_it(site):
    ann, bo = party(site, "goofspiel")
    new = Guest(site, ann.code)
    with pytest.raises(Refused, match="Person 2 is here"):
        new.ask("sit", name="Bo", seat=1)
    bo.gone(ann)
    assert new.ask("sit", name="Bo", seat=1).scene["own"] is None
    assert Guest(site, ann.code).table["claims"] == []
    (claim,) = ann.look().table["claims"]
    ann.ask("give", seat=1, claim=claim["claim"])
    assert new.look().play("bid 5").scene["own"]["name"] == "Bo"
    assert (bo.again().scene["own"], ann.look().table["claims"]) == (None, [])


def test_the_host_can_turn_a_claim_down(site):
    ann, bo = party(site, "goofspiel")
    bo.gone(ann)
    new = Guest(site, ann.code).ask("sit", name="Eve", seat=1)
    (claim,) = ann.look().table["claims"]
    ann.ask("give", seat=1)
    with pytest.raises(Refused, match="nobody is asking"):
        ann.ask("give", seat=1, claim=claim["claim"])
    assert (new.look().table["claims"], bo.again().table["seat"]) == ([], 1)


def test_a_host_who_has_only_just_gone_is_still_the_host(site):
    ann, bo = party(site, "goofspiel")
    with pytest.raises(Refused, match="the host is here"):
        bo.ask("become_host")
    ann.gone(bo)
    with pytest.raises(Refused, match="only just gone"):
        bo.ask("become_host")


def test_a_host_who_stays_away_does_not_block_the_table(serve):
    ann, bo = party(serve(host_grace=0), "goofspiel")
    ann.gone(bo)
    with pytest.raises(Refused, match="only a player"):
        Guest(bo.site, bo.code).ask("become_host")
    bo.ask("become_host").ask("give", seat=0, bot="random")
    bo.wait_for(lambda guest: guest.match["revision"] == 1)


def test_a_code_is_read_in_any_case_and_its_qr_code_holds_the_link(site):
    host = host_of(site, "hearts")
    assert Guest(site, host.code.lower()).table["link"].endswith(f":{site.port}/{host.code}")
    drawn = segno.make_qr(host.table["link"]).svg_inline(border=3, light="white", omitsize=True)
    paths = drawn[drawn.index("<path") :]
    assert paths in fetch(site, f"api/tables/{host.code}/qr.svg").text


def test_a_game_comes_back_with_its_topics_and_its_partners(site):
    host = host_of(site, "compatibility", options={"topics": ["Tea"]}, seats=6)
    _, bo, _ = arrive(host, "Ann", "Bo", "Cy")
    bo.ask("sit", name="Bo", seat=4)
    before = teams_of(host)
    host.ask("set_up", game="hearts")
    arrive(host, "Di")
    host.ask("set_up", game="compatibility")
    assert before == [["Ann", ""], ["Cy", "Bo"], ["", ""]]
    assert teams_of(host) == [["Ann", "Di"], ["Cy", "Bo"], ["", ""]]
    assert host.table["options"] == {"topics": ["Tea"]}


def test_whoever_is_swapped_or_removed_or_has_the_match_ended_is_told_until_they_dismiss_it(site):
    host = host_of(site, "hearts").ask("sit", name="Ann")
    bo, cy = arrive(host, "Bo", "Cy")
    cy.ask("sit", name="Cy", seat=1)
    assert bo.look().table["notice"] == "Cy swapped seats with you."
    host.ask("give", seat=2)
    assert bo.again().table["notice"] == "Ann took you off your seat."
    assert bo.ask("dismiss").table["notice"] == ""
    host.ask("start").ask("lobby")
    assert (cy.look().table["notice"], host.table["notice"]) == ("Ann ended the match.", "")


def test_a_rematch_that_is_asked_for_twice_starts_once(site):
    ann, _ = guests = party(site, "goofspiel")
    play_out(guests, random.Random(1))
    assert ann.ask("start").ask("start").match["number"] == 2


def test_the_lobby_gives_the_aim_for_as_many_as_will_play(site):
    ann = host_of(site, "couch-skeletons", seats=2)
    assert "three" not in ann.game["summary"]
    assert "three" in ann.ask("set_up", seats=3).game["summary"]
