"""Finding a maze on a page of text, and cutting its rows into cells."""
