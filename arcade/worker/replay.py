from isal import igzip

CHUNK_BYTES = 16 * 1024


class ReplayBuffer:
    """Frames as a series of gzip members. A compressor kept open would cost each room 256 KB."""

    __slots__ = ("_chunks", "_recent", "grown")

    def __init__(self, earlier: bytes = b"") -> None:
        self._chunks = earlier
        self._recent = bytearray()
        self.grown = False
        """Whether the compressed part has changed since the room was last saved."""

    def add(self, frame: bytes) -> None:
        self._recent += frame
        self._recent += b"\n"
        if len(self._recent) >= CHUNK_BYTES:
            self.compress()

    def compress(self) -> None:
        if self._recent:
            self._chunks += igzip.compress(self._recent, compresslevel=1, mtime=0)
            self._recent = bytearray()
            self.grown = True

    def take_for_saving(self) -> bytes | None:
        grown, self.grown = self.grown, False
        return self._chunks if grown else None

    def finish(self) -> bytes:
        """The whole replay. The buffer is then ready for the next match."""
        self.compress()
        whole, self._chunks, self.grown = self._chunks, b"", True
        return whole
