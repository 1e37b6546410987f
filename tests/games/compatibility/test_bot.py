"""The bot `associate`, on our own box and on packs that it has never seen."""

import sys
from statistics import fmean

import pytest

import tablekit
from benchmarks.partners import by_chance, played, reveals
from tablekit_compatibility import content, fitting, word_table
from tests.driving import run

GAME = tablekit.load("compatibility")
DOUBLING = tablekit.load("compatibility", options={"double_up": True})


def picks(match, seat, seed, bot="associate"):
    match = match.copy()
    while (move := tablekit.suggest(match, seat, bot, seed)) != "lock":
        match.play(seat, move)
    return [card.name for card in match.view(seat).zones[f"picks:{seat}"]]


def test_two_partners_agree_far_more_than_chance_but_seldom_wholly():
    matches = [played(GAME, seed) for seed in range(20)]
    rounds = [each for match in matches for each in reveals(match)]
    assert fmean(r.points for r in rounds) >= 7 * fmean(by_chance(r.picks) for r in rounds)
    assert 0 < fmean(r.same for r in rounds) < 0.2
    assert 5 <= fmean(match.view(None).counters["round"] for match in matches) <= 10


def test_it_fills_empty_seats_and_has_tastes_from_its_seed():
    match = GAME.start(1)
    assert picks(match, 0, 1, bot=None) == picks(match, 0, 1) != picks(match, 2, 1)


def test_its_partners_picks_change_nothing():
    match = GAME.start(1)
    before = picks(match, 0, 1)
    match.play(2, "pick sock")
    assert picks(match, 0, 1) == before


def test_the_levels_agree_more_and_more():
    def points(level):
        return fmean(r.points for seed in range(8) for r in reveals(played(GAME, seed, level)))

    assert 2 * by_chance(4) < points("easy") < points("normal") - 0.5 < points("hard") - 1


def test_it_spends_tokens_and_mostly_on_its_strongest_picks():
    doubles = [
        move.args[0]
        for seed in range(8)
        for _, move in played(DOUBLING, seed).history
        if move.action == "double"
    ]
    assert len(doubles) > 8 * 2 * 2
    assert doubles.count(1) > len(doubles) / 2


def test_it_leaves_tokens_to_a_partner_who_is_a_person():
    history = played(DOUBLING, 1).history
    first = next(at for at, (_, move) in enumerate(history) if move.action == "double")
    match, seat = DOUBLING.start(1), history[first][0]
    for line in history[:first]:
        match.play(*line)
    assert tablekit.suggest(match, seat, seed=1) == history[first][1]
    assert tablekit.suggest(match, seat, seed=1, people=[(seat + 2) % 4]) == "done"


@pytest.mark.parametrize(
    ("topic", "best"),
    [("Breakfast", "pancakes"), ("A seaside holiday", "sandcastle"), ("Jazz", "saxophone")],
)
def test_the_real_model_fits_unseen_pictures_to_unseen_topics(topic, best):
    assert fitting.likeness() is not word_table.likeness
    own = ("tractor", "saxophone", "pancakes", "sandcastle", "stapler", "dentist")
    assert fitting.fitting(topic, own)[0] == best


def test_the_real_model_fits_our_pictures_to_a_topic_that_shares_no_word_with_them():
    assert "A blizzard" not in content.associations()
    assert "snowman" in fitting.fitting("A blizzard", None)[:2]


@pytest.mark.parametrize(
    ("topic", "own", "best"),
    [
        ("Knitting", None, "grandma"),
        ("A blizzard", None, "snowman"),
        ("Our puppies", None, "dog"),
        ("Jazz", ("tractor", "saxophone", "pancakes"), "saxophone"),
        ("The seaside", ("tractor", "sandcastle", "dentist"), "sandcastle"),
        ("Zorblax's day", ("tractor", "Zorblax", "dentist"), "Zorblax"),
    ],
)
def test_the_table_of_words_does_where_there_is_no_model(topic, own, best):
    ranked = fitting.ranked(topic, own, content.associations(), word_table.likeness)
    assert best in ranked[: 1 if own else 3]


@pytest.mark.parametrize(
    ("lack", "topics", "notice"),
    [
        ("extra", "Knitting\nA blizzard", None),
        ("extra", "Вязание\nМетель", "only common English words"),
        ("network", "Knitting\nA blizzard", "fall back to their table"),
    ],
    ids=["no extra", "another language", "offline"],
)
def test_without_the_model_it_plays_on_and_says_once_what_is_amiss(tmp_path, lack, topics, notice):
    (tmp_path / "topics.txt").write_text(topics, "utf-8")
    if lack == "extra":
        (tmp_path / "onnxruntime.py").write_text("raise ImportError")
    flags = ["--players", "associate", "--set", "topics=topics.txt", "--set", "rounds=2"]
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    done = run("play", "compatibility", *flags, cwd=tmp_path, **offline)
    assert "Game over" in done.stdout
    assert done.stderr.count(notice) == 1 if notice else not done.stderr


def test_our_own_box_needs_no_model(monkeypatch):
    monkeypatch.setattr(fitting, "likeness", sys.exit)
    assert played(tablekit.load("compatibility"), 99).result
