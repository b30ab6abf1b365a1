"""From bytes to records: decoding, parsing, repairing what the grammar rejects, and finding declarations."""
