"""The `glovebox` command."""

import os
import sys
from collections.abc import Sequence

from glovebox_tools.errors import UserError, report


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            from glovebox_tools.verbs import run  # here, so that Ctrl-C is handled while it loads

            return run(argv)
        finally:
            if sys.stdout:
                sys.stdout.flush()  # or a closed pipe would show only as Python exits
    except UserError as error:
        report(error)
    except BrokenPipeError:
        pass  # the reader has gone, as with `| head`
    except OSError as error:
        report(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except KeyboardInterrupt:
        report("stopped.")
        return 130
    _drop_unwritten_output()
    return 1


def _drop_unwritten_output() -> None:
    """If output cannot be written, discard it. Python would try it again while exiting, and complain."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
