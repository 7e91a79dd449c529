"""Family sizes in, numbers out. Only `dealing`, `runs` and `simulate` may load NumPy."""
