"""Like `functools.cached_property`, but without the lock that it takes in Python 3.11.

Taking that lock costs more than working out most of the values.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        def __init__(self, compute):
            self.compute = compute
            self.name = compute.__name__
            self.__doc__ = compute.__doc__

        def __get__(self, record, owner=None):
            if record is None:
                return self
            value = record.__dict__[self.name] = self.compute(record)
            return value


__all__ = ["lazy"]
