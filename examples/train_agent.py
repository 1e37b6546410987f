"""Teach an agent to beat random play, with REINFORCE and a linear policy.

python examples/train_agent.py [GAME] [MATCHES]
"""

import sys

import numpy as np

from tablekit.lab import pettingzoo_env

GAME = sys.argv[1] if sys.argv[1:] else "crazy-eights"
MATCHES = int(sys.argv[2]) if sys.argv[2:] else 150
TEST_MATCHES = 200
LEARNING_RATE = 0.03

env = pettingzoo_env(GAME)
rng = np.random.default_rng(1)
size = env.observation_space("player_0")["observation"].shape[0]
weights = np.zeros((len(env.moves), size))


def play(seed):
    """The agent plays one seat and the rest play at random. Gives its reward and its choices."""
    env.reset(seed=seed)
    ours, choices = env.possible_agents[seed % len(env.possible_agents)], []
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            if agent == ours:
                outcome = reward
            env.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        if agent != ours:
            env.step(rng.choice(legal))
            continue
        features = np.tanh(seen["observation"])  # Scores and counts come unscaled.
        liking = weights[legal] @ features
        chances = np.exp(liking - liking.max())
        chances /= chances.sum()
        chosen = rng.choice(len(legal), p=chances)
        choices.append((features, legal, np.eye(len(legal))[chosen] - chances))
        env.step(legal[chosen])
    return outcome, choices


def win_rate():
    """On deals that training does not use."""
    return np.mean([play(MATCHES + number)[0] > 0 for number in range(TEST_MATCHES)])


print(f"Before training it wins {win_rate():.0%} against random play.")
usual = 0.0
for seed in range(MATCHES):
    reward, choices = play(seed)
    for features, legal, slope in choices:
        weights[legal] += LEARNING_RATE * (reward - usual) * np.outer(slope, features)
    usual += 0.02 * (reward - usual)
print(f"After {MATCHES:,} matches it wins {win_rate():.0%}.")
