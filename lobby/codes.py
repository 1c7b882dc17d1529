"""Room codes, which get read aloud and copied from a screen across a room."""

import re
import secrets
import unicodedata

from games import Refused

CODE_LENGTH = 10
# Without 0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V.
ALPHABET = "ACEFHJKMNPRTWXY3479"

_IN_LINK = re.compile(r"(?:/r/|[?&]room=)([^/?&#\s]+)", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def parse_code(typed: str) -> str:
    """The code in what somebody typed or pasted, whatever its case, spaces and dashes."""
    text = unicodedata.normalize("NFKC", typed)
    link = _IN_LINK.search(text)
    code = "".join(character for character in (link[1] if link else text) if character.isalnum()).upper()
    if len(code) != CODE_LENGTH or not code.isascii():
        raise Refused(f"A room code has {CODE_LENGTH} letters and digits. Check it and try again.", "unknown_room")
    return code
