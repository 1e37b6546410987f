"""Whole matches in Chromium, by taps alone."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablekit
from tests.toys import TOYS
from tests.web.audit import audit
from tests.web.guests import SEED, fetch, party
from tests.web.phones import TELEVISION, play_on
from tests.web.servers import SERVED_TOYS, SHORT, Command

HOSTING = ("--url", "http://table.test", "--seed", SEED)
ALL_AT = "main[data-revision='{}'] .action-bar:not(:has(.next))"


def interrupt(server, reloader, others):
    """Reload one phone and then restart the server. Nobody's own cards may change."""
    cards, phones = ".own .card", [reloader, *others]
    latest = max(frame.get("revision", 0) for each in phones for frame in each.frames)
    for each in phones:
        expect(each.page.locator(ALL_AT.format(latest))).to_be_visible()
    before = [each.labels(cards) for each in phones]
    reloader.page.reload()
    expect(reloader.page.locator(".own")).to_be_visible()
    server.kill()
    for each in phones:
        expect(each.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    for each in phones:
        expect(each.page.get_by_text("Reconnecting")).to_be_hidden()
    assert all(before)
    assert [each.labels(cards) for each in phones] == before


def download(phone):
    with phone.page.expect_download() as started:
        phone.page.get_by_role("link", name="Download").tap()
    return Path(started.value.path())


def test_four_phones_and_a_television_play_compatibility(phone, tmp_path):
    options = ("--set", "track=3,2,3,2", "--set", "rounds=2", "--set", "double_up=true")
    with Command("compatibility", *options, *HOSTING, "--data", tmp_path) as server:
        television = phone(server, TELEVISION).open(f"{server.code}?tv")
        ann, bo, cy, di = (
            phone(server).open(server.code).sit(n) for n in ("Ann", "Bo", "Cy", "Di")
        )
        cy.tap("Swap, seat 3")
        expect(television.page.locator(".team").first).to_have_text("Team 1AAnnhostCCy")
        ann.page.get_by_text("Your own topics", exact=True).tap()
        ann.page.get_by_role("textbox", name="Your own topics").fill("Grandma's attic")
        ann.tap("Start")
        for each in (ann, bo, cy, di, television):
            expect(each.page.locator(".headline")).to_contain_text("Grandma's attic")
        phones, rng = [ann, bo, cy, di], random.Random(1)
        play_on(phones, rng, taps=8)
        interrupt(server, bo, [ann, cy, di])
        play_on(phones, rng)

        save = download(ann)
        winners = [("Ann", "Bo", "Cy", "Di")[seat] for seat in tablekit.resume(save).result.winners]
        for each in (*phones, television):
            for name in winners:
                expect(each.page.locator(".outcome")).to_contain_text(name)
        expect(television.page.get_by_role("img", name="QR code")).to_be_visible()
        viewers = [*enumerate(each.frames for each in phones), (None, television.frames)]
        assert audit(save.read_text("utf-8"), viewers) > 100


def test_two_phones_play_couch_skeletons_and_then_a_rematch(phone, tmp_path):
    options = ("--set", "highest=5", "--set", "patience=4")
    with Command("couch-skeletons", *options, *HOSTING, "--data", tmp_path) as server:
        ann = phone(server).open(server.code).sit("Ann")
        bo = phone(server, color_scheme="dark").open()
        bo.page.get_by_label("Have a code?").fill(server.code.lower())
        bo.tap("Join")
        bo.sit("Bo")
        ann.tap("Start")
        rng = random.Random(1)
        play_on([ann, bo], rng, taps=4)
        interrupt(server, ann, [bo])
        play_on([ann, bo], rng)

        save = download(bo)
        match = tablekit.resume(save)
        assert any(move.startswith("place") for _, move in match.history)
        expect(ann.page.locator(".own .score")).to_have_text(f"score {match.result.scores[0]}")
        assert audit(save.read_text("utf-8"), [(0, ann.frames), (1, bo.frames)]) > 10
        ann.tap("Rematch")
        expect(bo.page.locator(ALL_AT.format(0))).to_be_visible()


@pytest.mark.parametrize("game", ["hearts", "crazy-eights", "goofspiel", *TOYS])
def test_every_other_game_is_played_to_its_end_through_the_same_client(site, phone, game):
    (guest,) = party(site, game, people=1, options=SHORT.get(game, {}))
    ann, rng = phone(site).enter(guest), random.Random(1)
    play_on([ann], rng)
    assert ann.is_over
    save = fetch(site, f"api/tables/{guest.code}/saves/1").text
    assert '"seat": 0' in save
    assert audit(save, [(0, ann.frames)], SERVED_TOYS.get(game)) > 1
