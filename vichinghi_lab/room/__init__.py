"""The classroom server: pupils' tablets on one side, the teacher's panel on the other, a log beneath."""
