"""Hidden pictures."""
