"""Charts as plain data, on the standard library. web/chart/ paints them live, plots/ with matplotlib."""
