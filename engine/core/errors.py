"""Why something was not done. Each error has a code for programs and a reason for people."""

from engine.core.words import Wording, plain


class Refusal(Exception):
    """A command or a file that cannot be carried out. Nothing has changed."""

    def __init__(self, code: str, reason: Wording) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    @property
    def exactly(self) -> Wording:
        """The reason for whoever wrote the command or the file, which may quote an id that a page never shows."""
        return self.reason

    def __str__(self) -> str:
        return plain(self.exactly)


class Illegal(Refusal):
    """Against the rules of the game, but possible: the GM may force it."""


class WrongTarget(Illegal):
    """An answer that is aimed at someone other than the one whom its prompt is about."""


class Forbidden(Refusal):
    """Not this seat's to do or to see."""


class TooLarge(Refusal):
    """Past a stated limit on size."""


class Unreadable(ValueError):
    """Notation that means nothing. Raised in a validator, it becomes a refusal that names the place."""

    def __init__(self, reason: Wording) -> None:
        super().__init__(plain(reason))
        self.reason = reason
