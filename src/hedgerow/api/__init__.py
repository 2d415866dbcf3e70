"""What users hold and call. It only delegates."""
