"""The steps behind each exact answer. `formula` and `slate` write them; the other files choose them."""
