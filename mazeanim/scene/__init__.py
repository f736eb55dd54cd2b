"""What a trace shows at each position: cell looks, the head, panels and sentences. No pixels."""
