"""Samples in the middle of an effect, whose local variables may hold secrets.

A sample is dealt as usual. Then the effect's past is told again so that it leads to that deal:
working backwards, each real card is paired with one of the sample (`renaming`), and the effect is
run again on its first table with the cards so renamed. Its variables then come from the sample.
Secret moves, rolls and counters are guessed (`guessing`). If the seat can tell the result from
what it really saw, one guess or the deal is changed, while that brings the two closer (`search`).
"""
