"""How the tools report what a user can put right."""

import sys


class UserError(Exception):
    """Shown as one plain sentence on standard error, with a non-zero exit."""


def report(message: object) -> None:
    print(f"glovebox: {message}", file=sys.stderr)
