"""Where boards, legends, panels and text stand in a picture."""
