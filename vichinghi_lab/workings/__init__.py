"""The steps behind each exact answer. `formula` and `sheet` write them; the other files choose them."""
