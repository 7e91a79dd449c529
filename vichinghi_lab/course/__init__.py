"""Exercises without Jupyter: reading an answer, judging it, the bank of questions, and what is kept."""
