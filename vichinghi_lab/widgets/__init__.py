"""The notebook widgets. `cell_bound` and `activity` hold what they share."""
