"""The course's lessons: a module each, with its `STEPS` and `AGE`. Their words are in the catalogues.

A function's body is printed as its cell in the notebook. So it is written for a learner to read, uses only
public names, and stands alone, since a teacher may drop or move any step.
"""
