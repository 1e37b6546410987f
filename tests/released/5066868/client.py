import json
import sys

from websockets.sync.client import connect

server, code = sys.argv[1:]  # Such as 127.0.0.1:7529 KDWTRN
with connect(f"ws://{server}/api/tables/{code}/socket") as socket:
    socket.send(json.dumps({"type": "hello"}))
    socket.send(json.dumps({"type": "sit", "name": "Script"}))
    answered = None
    for frame in map(json.loads, socket):
        if frame["type"] != "match" or frame["turn"] == answered:
            continue
        if frame["result"]:
            break
        attempts = [a for action in frame["controls"]["actions"] for a in action["attempts"]]
        if legal := [a["move"] for a in attempts if not a["refusal"]]:
            answered = frame["turn"]
            socket.send(json.dumps({"type": "move", "turn": answered, "move": legal[0]}))
