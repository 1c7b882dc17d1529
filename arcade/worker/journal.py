"""A room's lines in the log: one as it opens or closes, and one as each match starts or ends."""

import logging

from games import TICKS_PER_SECOND
from games.room.state import Participant, Result, Room

logger = logging.getLogger(__name__)

MOST_NAMES = 8


class Journal:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._match, self._result, self._closed = room.match_number, room.result, room.phase == "closed"
        if not room.saves:
            self._match = 0
            self._log("opened")

    def note(self) -> None:
        """Call it whenever the room's status has changed."""
        room = self._room
        if room.match_number != self._match:
            self._match = room.match_number
            self._log(f"match {self._match} starts: {_names(room.participants)}")
        if room.result and room.result is not self._result:
            self._result = room.result
            self._log(f"match {self._match} {_summary(room.result)}")
        if room.phase == "closed" and not self._closed:
            self._closed = True
            self._log(f"closed: {room.notice}")

    def _log(self, event: str) -> None:
        logger.info("Room %s (%s) %s", self._room.code, self._room.game.name, event)


def _summary(result: Result) -> str:
    winners = [each for each in result.participants if each.seat in result.winners and not each.left]
    ending = f"ends after {result.ticks // TICKS_PER_SECOND} s ({result.ending})"
    return f"{ending}: won by {_names(winners)}" if winners else ending


def _names(participants: list[Participant]) -> str:
    named = ", ".join(repr(participant.name) for participant in participants[:MOST_NAMES])
    return named if len(participants) <= MOST_NAMES else f"{named} and {len(participants) - MOST_NAMES} more"
