"""From options to a checked recipe, and from that to a maze."""
