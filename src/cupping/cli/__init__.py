"""The `cupping` command. Each module here is one subcommand, and exposes it as `command`."""

import io
import os
import sys

import click

from cupping import __version__
from cupping.cli.shared.groups import LazyGroup
from cupping.cli.shared.output import complain
from cupping.errors import CuppingError
from cupping.terminal import printable

_FAILED = 2
# As a shell reports SIGINT and SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Cupping(LazyGroup):
    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            complain("interrupted")
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(_PIPE_CLOSED)
        except OSError as error:
            _discard_output()
            complain(
                f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
            )
            ctx.exit(_FAILED)
        except MemoryError:
            complain("memory ran out; lower --jobs, or exclude the largest files")
            ctx.exit(_FAILED)
        except click.ClickException as error:
            # The message may quote a file name from a shell's `*`, which can hold control codes.
            error.message = printable(error.message)  # type: ignore[misc]
            raise
        except CuppingError as error:
            complain(str(error))
            ctx.exit(_FAILED)


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, which would fail again."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@click.group(cls=_Cupping, package=__name__, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "-V", "--version", message="cupping %(version)s")
def main() -> None:
    """Tell, for every Java method, what it does and what smells."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
