"""What is shown when, without pixels. `board` has the types; a search is one of their makers."""
