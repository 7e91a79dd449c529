"""What a learner touches, as plain models: `handle(message)` and `state()`. They know no host."""
