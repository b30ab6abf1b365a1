"""The findings that a project already had: their file, and how they are matched with today's."""
