"""`duplicate-code`."""

from sys import maxsize

from cupping.index import BuiltTables, FileTables, Table
from cupping.java import Initializer, Method, SourceFile
from cupping.java.text import Position
from cupping.smells.checks import Site, Sites
from cupping.smells.duplicates import Duplicates, FileCopies
from cupping.smells.passages import LEAST_TOKENS, Passage, checksum, passages
from cupping.smells.smell import Smell

_NAME = "duplicate-code"
_MAJOR_TOKENS = 200

_RULE = f"""\
## What it finds

A run of statements that stands more than once in the project. The copies may differ in layout, comments,
literals, and the names of variables and constants. They must call the same methods and name the same types.
Short methods count together where the same ones, with the same headings, follow each other.

A run needs {LEAST_TOKENS} tokens. Statements in it that differ only in their literals and constants count
once, so it is quiet on tables of data. It passes over fields, accessors, `equals` and `hashCode`.

`check` looks for it only when it is selected, since it reads the whole project. Each group of copies is then
one finding, which names every place. The report, `hotspots` and editors mark each copy.

## Why it matters

A fault that is mended in one copy lives on in the others.

## Example

```java
void mailInvoice(Invoice invoice) {{
    Message message = new Message(session);
    message.setFrom(settings.sender());
    message.setRecipient(invoice.customer().address());
    message.setSubject("Your invoice");
    message.attach(renderer.render(invoice));
    transport.send(message);
    log.sent(message.id(), clock.instant());
}}

void mailQuote(Quote quote) {{
    Message mail = new Message(session);
    mail.setFrom(settings.sender());
    mail.setRecipient(quote.customer().address());
    mail.setSubject("Your quote");
    mail.attach(renderer.render(quote));
    transport.send(mail);
    log.sent(mail.id(), clock.instant());
}}
```

Keep one copy, and make parameters of what differs:

```java
void mailInvoice(Invoice invoice) {{ mail(invoice, "Your invoice"); }}

void mailQuote(Quote quote) {{ mail(quote, "Your quote"); }}
```

## Limit

The limit counts tokens, and can only be raised. From {_MAJOR_TOKENS} tokens a finding is major.
"""


def _rows(source: SourceFile) -> list[Passage]:
    """Suppressed code is left out, so that it is no copy of other code either."""
    from cupping.smells.suppression import silence_in  # It imports the registry, and so this module.

    silence = silence_in(source)

    def is_silenced(method: Method, line: int) -> bool:
        places = Position(method.line, method.column), Position(line, maxsize)
        return any(silence.covers(_NAME, place) for place in places)

    return [] if source.generated else passages(source, is_silenced if silence.concerns(_NAME) else None)


def _restored(row: list[object]) -> Passage:
    return Passage._make(row)


DUPLICATES = Table("duplicates", _rows, _restored, Duplicates, Duplicates.in_file)


def _sites(method: Method, tables: FileTables) -> list[Site]:
    copies: FileCopies | None = tables.part(DUPLICATES)
    # An editor's text may have changed since the table was built.
    if not copies or not method.body_span or copies.checksum != checksum(method.text):
        return []
    return [
        Site(
            f"lines {lines[0]}-{lines[1]} ({tokens} tokens) also stand at {others}",
            tokens,
            lines,
            "major" if tokens >= _MAJOR_TOKENS else "minor",
        )
        for lines, tokens, others in copies.by_body.get(method.body_span[0], ())
    ]


class _CopiesCheck(Sites):
    def rules_out(self, built: BuiltTables) -> bool:
        copies: FileCopies | None = built[DUPLICATES.name]
        return copies is not None and not copies.by_body


SMELL = Smell(
    name=_NAME,
    subjects=(Method, Initializer),
    check=_CopiesCheck("tokens", _sites, needs=(DUPLICATES,)),
    default=False,
    in_overviews=True,
    title="has duplicate code",
    rule=_RULE,
    remedy="Keep one copy in a method, and make parameters of what differs.",
    other_names="DuplicatedBlocks DuplicatedCode duplicates StrictDuplicateCode S4144",
)
