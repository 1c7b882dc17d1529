class Refused(Exception):
    """A request that is turned down, with a stable code for programs and a sentence for people."""

    def __init__(self, message: str, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.code = code
