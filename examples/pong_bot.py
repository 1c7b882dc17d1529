"""A Pong bot that queues, plays one match and prints the result. It needs only `pip install websockets`.

Usage: python examples/pong_bot.py [ws://localhost:8000/ws/mpwp/]
"""

import json
import sys
from typing import Any

from websockets.sync.client import connect

DATA = 100
MATCHMAKER = "0"
QUEUE = COMMAND = 0
STATE, OVER, LAUNCH = 1, 2, 6


def steer(state: dict[str, Any], seat: int) -> int:
    """Follow the ball: -1 is up, 1 is down. A better bot works out where it will land."""
    gap = state["ball"][1] - state["paddles"][seat]
    return 0 if abs(gap) < 30 else 1 if gap > 0 else -1


def play(url: str) -> None:
    with connect(url) as socket:
        client_id = json.loads(socket.recv())[2]

        def send(receiver: str, kind: int, args: dict[str, Any]) -> None:
            socket.send(f"{client_id} {receiver} {json.dumps({'data': [receiver, kind, args]})}")

        send(MATCHMAKER, QUEUE, {})
        print("Waiting for an opponent", flush=True)
        seat, held, score = 0, 0, [0, 0]
        while True:
            try:
                _, status, _, _, body = json.loads(socket.recv(timeout=5))
            except TimeoutError:
                socket.send(".")
                continue
            if status != DATA:
                continue
            game_id, kind, args = body["data"]
            if kind == LAUNCH:
                seat = args["seat"]
            elif kind == STATE:
                score, move = args["score"], steer(args, seat)
                if move != held:
                    send(game_id, COMMAND, {"move": move})
                    held = move
            elif kind == OVER:
                print(f"{'Won' if args['winner'] == seat else 'Did not win'}, {score[seat]}:{score[1 - seat]}")
                return


if __name__ == "__main__":
    play(sys.argv[1] if len(sys.argv) > 1 else "ws://localhost:8000/ws/mpwp/")
