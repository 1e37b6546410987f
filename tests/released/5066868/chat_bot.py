import tablekit

game, matches = tablekit.load("couch-skeletons"), {}


def reply(person: str, message: str) -> str:
    match, told = matches.get(person), 0
    if match is None or match.result:
        match = matches[person] = game.start()
    else:
        told = match.log_length
        try:
            match.play(0, message)
        except tablekit.IllegalMove as refusal:
            return f"You can't: {refusal}"
    while 1 in match.to_act:
        match.play(1, tablekit.suggest(match, 1, bot="greedy"))
    table = tablekit.describe(match.view(0, since=told), names=[person, "Bot"])
    return f"{table}\n{', '.join(match.legal_moves(0))}"
