"""What is said beside a board: sentences, pseudo-code, the stack or queue, captions and chapters."""
