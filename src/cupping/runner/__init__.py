"""Runs a job over many files: in batches, through the cache, in worker processes or on a cluster."""
