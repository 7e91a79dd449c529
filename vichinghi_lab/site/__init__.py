"""The course as plain web pages. `visit` and `lockers` run in the pupil's browser, and the rest builds it."""
