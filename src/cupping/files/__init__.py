"""The disk and git: finding Java files, comparing them with a commit, and writing safely."""
