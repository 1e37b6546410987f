import copy
import pickle
import re
import subprocess
import sys
from collections import Counter
from itertools import islice
from operator import attrgetter, methodcaller
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils import OrderEnforcingWrapper

import tablekit
from tablekit.bots.network.observation import Encoder
from tablekit.lab import pettingzoo_env
from tests.driving import BUNDLED, everything, played
from tests.lab.trials import RIGGED
from tests.toys import TOYS

every_game = pytest.mark.parametrize("name", [*BUNDLED, *TOYS])
EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"


def env_of(name, **keywords):
    return pettingzoo_env(TOYS.get(name, name), options=BUNDLED.get(name), **keywords)


def episode(env, seed=0):
    """Play at random to the very end, yielding each agent and its `last()` before it steps."""
    rng = Random(seed)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = last = env.last()
        yield agent, last
        env.step(None if terminated or truncated else rng.choice(seen["action_mask"].nonzero()[0]))


def advance(env, moves):
    for _ in range(moves):
        env.step(env.observe(env.agent_selection)["action_mask"].argmax())


def part(env, agent, name):
    return env.observe(agent)["observation"][env.layout[name]]


def cards_in(env, agent, zone):
    return {env.cards[at].name for at in part(env, agent, f"{zone}/cards").nonzero()[0]}


@every_game
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # Once it is over.
@pytest.mark.filterwarnings("error::UserWarning")
def test_pettingzoos_own_tests_pass(name):
    api_test(env_of(name), num_cycles=50)
    seed_test(lambda: env_of(name), num_cycles=20)


@every_game
def test_a_game_plays_to_its_end_with_masks_that_are_its_legal_moves(name):
    env, rewards = env_of(name), {}
    env.reset(seed=3)
    for agent, (seen, reward, terminated, truncated, info) in episode(env):
        assert env.observation_space(agent).contains(seen) and not truncated
        assert terminated == (env.match.result is not None)
        for seat, each in enumerate(env.possible_agents):
            allowed = [env.moves[at] for at in env.observe(each)["action_mask"].nonzero()[0]]
            assert sorted(allowed) == sorted(env.match.legal_moves(seat))
        rewards[agent] = rewards.get(agent, 0) + reward
        assert info == {"score": env.match.scores[env.possible_agents.index(agent)]}
    result = env.match.result
    assert env.agents == []
    assert [rewards[agent] for agent in env.possible_agents] == [
        0 if result.draw else 1 if seat in result.winners else -1 for seat in range(len(rewards))
    ]


def test_a_long_match_plays_to_its_end():
    env = pettingzoo_env("hearts", seats=4, options={}, house_rules=["jack-of-diamonds"])
    env.reset(seed=1)
    assert sum(1 for _ in episode(env)) > 300 and env.match.result


def test_a_draw_rewards_nobody():
    env = pettingzoo_env(RIGGED, options={"winner": "nobody"})
    env.reset()
    assert [last[1] for _, last in episode(env)] == [0] * 4


@every_game
def test_an_observation_holds_nothing_that_its_seat_cannot_know(name):
    env = env_of(name)
    for moves in (1, 7):
        env.reset(seed=moves)
        advance(env, moves)
        encoder = Encoder(env.match.game)
        for seat, agent in enumerate(env.possible_agents):
            seen = encoder.observe(env.match.sample(seat, seed=1), seat)
            assert np.array_equal(seen, env.observe(agent)["observation"])


@every_game
def test_a_card_that_an_observation_places_is_really_there(name):
    env = env_of(name)
    env.reset(seed=2)
    book = env.match.game._book
    for _ in episode(env):
        seen = env.observe("player_0")["observation"]
        for pile in env.match._table._piles:
            place, there = pile._place, Counter(book.faces[card] for card in pile)
            label = place.key.replace(":", ":+") if place.zone.per else place.key
            counts = seen[env.layout[f"{label}/cards"]]
            assert all(counts[at] <= there[env.cards[at]] for at in counts.nonzero()[0])
            assert seen[env.layout[f"{label}/size"]] == len(pile)


@pytest.mark.parametrize("name", ["goofspiel", "auction"])
def test_a_sealed_choice_is_not_seen_by_the_next_to_choose(name):
    def after(action):
        env = env_of(name)
        env.reset(seed=1)
        env.step(action)
        return [env.observe(agent)["observation"].tolist() for agent in ("player_0", "player_1")]

    (own, next_seats), (own_again, next_seats_again) = after(0), after(5)
    assert own != own_again and next_seats == next_seats_again


def test_a_seat_sees_its_own_hand_first_and_recalls_what_it_passed_and_what_was_played():
    env = env_of("hearts")
    env.reset(seed=1)
    advance(env, 12)
    passed = {move.args[0].name for seat, move in env.match.history if seat == 2}
    assert cards_in(env, "player_2", "hand:+0") == {
        str(c) for c in env.match.view(2).zones["hand:2"]
    }
    assert cards_in(env, "player_2", "hand:+1") == passed and len(passed) == 3
    advance(env, 4)
    trick = {move.args[0].name for _, move in env.match.history[-4:]}
    assert set().union(*(cards_in(env, "player_2", f"taken:+{n}") for n in range(4))) == trick


def test_different_words_in_a_counter_look_different():
    env, patterns = env_of("compatibility"), {}
    for seed in range(10):
        env.reset(seed=seed)
        patterns[env.match.view(0).counters["topic"]] = part(env, "player_0", "topic/text")
    assert len({pattern.tobytes() for pattern in patterns.values()}) == len(patterns) > 5


def test_a_seed_deals_as_it_does_everywhere_else_and_fixes_the_deals_that_follow():
    def deals(moves):
        env = env_of("crazy-eights")
        env.reset(seed=np.int64(7))
        first = everything(env.match)
        played(env.match, moves)
        env.reset()
        return first, everything(env.match)

    first, second = deals(0)
    assert first == everything(tablekit.load("crazy-eights").start(7)) != second
    assert deals(9) == (first, second)


@pytest.mark.parametrize(
    ("action", "reason"),
    [(8, "nobody may"), (-1, "from 0 to 8"), (9, "from 0 to 8"), (None, "None"), (1.0, "1.0")],
)
def test_a_refused_action_says_why_and_changes_nothing(action, reason):
    env = pettingzoo_env(RIGGED)
    env.reset(seed=1)
    before = everything(env.match), env.agent_selection
    with pytest.raises(tablekit.IllegalMove, match=reason):
        env.step(action)
    assert (everything(env.match), env.agent_selection) == before


def test_a_match_that_never_ends_is_truncated():
    env = pettingzoo_env(RIGGED, options={"fault": "endless", "one_in": 1}, max_moves=5)
    env.reset()
    ends = [(seen["action_mask"].any(), *rest[:3]) for _, (seen, *rest) in episode(env)]
    assert ends == [(True, 0, False, False)] * 5 + [(False, 0, False, True)] * 2


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_on_in_the_same_way_by_itself(clone):
    env = clone(env_of("spyglass"))
    env.reset(seed=1)
    advance(env, 3)
    futures = [
        [(agent, last[0]["observation"].tolist(), last[1]) for agent, last in episode(each)]
        for each in (clone(env), env)
    ]
    assert futures[0] == futures[1] != []


def test_an_observation_follows_a_take_back_in_the_match():
    env = env_of("goofspiel")
    env.reset(seed=1)
    before = env.observe("player_0")["observation"]
    env.step(0)
    assert not np.array_equal(env.observe("player_0")["observation"], before)
    env.match.take_back(0)
    assert np.array_equal(env.observe("player_0")["observation"], before)


def test_rendering_shows_the_selected_agents_side(capsys):
    env = env_of("goofspiel", render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == tablekit.describe(env.match.view(0), env.possible_agents)
    env_of("goofspiel", render_mode="human").reset(seed=1)
    assert env.render() in capsys.readouterr().out
    with pytest.raises(tablekit.BadInput, match="ansi"):
        env_of("goofspiel", render_mode="rgb_array")


def test_the_example_trains_an_agent_that_beats_random():
    done = subprocess.run([sys.executable, EXAMPLE], capture_output=True, text=True, check=True)
    before, after = map(int, re.findall(r"wins (\d+)%", done.stdout))
    assert before < 35 and after > 40  # Four play, so luck alone wins about 25%.


def test_an_action_may_come_as_an_array_of_one_number():
    env = pettingzoo_env("goofspiel")
    env.reset(seed=0)
    with pytest.raises(tablekit.IllegalMove, match="a whole number"):
        env.step(np.array([0, 1]))
    env.step(np.array([0]))
    assert env.unwrapped.match.history == ((0, "bid 1"),)


def test_calls_out_of_order_are_met_as_by_pettingzoos_own_wrapper(caplog):
    def twice_without_a_step(env):
        return list(islice(env.agent_iter(), 2))

    def step_past_the_end(env):
        for _ in episode(env):
            pass
        env.step(None)
        return [*env.agent_iter()]

    def outcomes(env):
        names = ("agents", "agent_selection", "rewards", "terminations", "truncations", "infos")
        calls = [*map(attrgetter, names), *map(methodcaller, ("last", "render", "agent_iter"))]
        calls += [methodcaller("step", 0), methodcaller("observe", "player_0"), str]
        calls += [methodcaller("reset", 1), twice_without_a_step, methodcaller("reset", 1)]
        for call in (*calls, step_past_the_end):
            caplog.clear()
            try:
                yield call(env), caplog.messages
            except (AttributeError, AssertionError) as error:
                yield repr(error)

    ours = env_of("goofspiel")
    theirs = OrderEnforcingWrapper(env_of("goofspiel").unwrapped)
    assert isinstance(ours, OrderEnforcingWrapper)
    assert [*outcomes(ours)] == [*outcomes(theirs)]
