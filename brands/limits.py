"""What an upload or an import may hold. docs/brands.md states the same."""

MB = 1024 * 1024

LARGEST_FILE = 25 * MB
MOST_PIXELS = 100_000_000
MOST_FILES = 5000
LARGEST_ZIP = 1024 * MB
"""Once unpacked."""
SECONDS_FOR_A_PICTURE = 20

LONGEST_SIDE = 640
LARGEST_LOGO = 100_000
MOST_ALIASES = 20


class Unusable(Exception):
    """Why a file or a value is refused, in words that follow its name."""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unusable(f"It is larger than the limit of {LARGEST_FILE // MB} MB.")
