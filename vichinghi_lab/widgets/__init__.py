"""The notebook widgets, one to a file. `base` holds what they share."""
