"""Changes to a Java file: an `Edit` says what to change, and a `Patch` checks, shows and writes it."""

from cupping.edits.patch import Edit, Patch, Verifier

__all__ = ["Edit", "Patch", "Verifier"]
