"""People and bots at a game: the referee, its clock and its records. No transport is known here."""
