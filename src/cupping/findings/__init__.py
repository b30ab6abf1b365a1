"""From a file to the findings that are reported for it."""
