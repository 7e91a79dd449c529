"""What Python sends of a change, followed by the page's own script."""

import json
import shutil
import subprocess
from itertools import pairwise
from random import Random

import pytest

from harness import cannot_run
from harness.activities import model, play
from vichinghi_lab import Deck
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.activities.changes import change
from vichinghi_lab.widgets.assets import script

FOLLOW = """
import { readFileSync } from "node:fs";
let state = null;
for (const each of JSON.parse(readFileSync(0, "utf8")))
  console.log(JSON.stringify((state = changed(state, each))));
"""
PLAIN = [0, 1, 2, -3, 0.1, 0.30000000000000004, 1e-12, 2.5, 10**15, "", "=", "~", "@", "a", None, "100%"]


def assert_the_page_follows(states):
    node = shutil.which("node") or cannot_run("Node.js is not installed")
    sent = json.dumps([change(*pair) for pair in pairwise([None, *states])], allow_nan=False)
    command = [node, "--input-type=module", "-e", script("activity/changes.js") + FOLLOW]
    lines = subprocess.run(command, input=sent.encode(), capture_output=True, check=True).stdout.splitlines()
    for line, state in zip(lines, states, strict=True):
        assert json.loads(line) == json.loads(json.dumps(state))


def anything(rng, depth):
    kind, n = rng.randrange(7) if depth else 0, rng.randrange(9)
    first, step = rng.choice([0, 0.1, 7.3, -2, 1 / 3, 1e11]), rng.choice([0, 1, 0.1, -0.7, 1e-10, 1 / 3])
    return [
        lambda: rng.choice(PLAIN),
        lambda: [round(first + k * step, rng.choice([1, 9, 17])) for k in range(n)],
        lambda: [rng.choice(PLAIN)] * n + [rng.choice(PLAIN)],
        lambda: [anything(rng, depth - 1) for _ in range(n)],
        lambda: [(k, anything(rng, depth - 1)) for k in range(n)],
        lambda: [{"name": k, "x": anything(rng, depth - 1)} for k in rng.sample(range(9), n)],
        lambda: {key: anything(rng, depth - 1) for key in rng.sample(["a", "b", "name", "length"], n % 4)},
    ][kind]()


def altered(rng, value):
    if rng.random() < 0.08:
        return anything(rng, 3)
    if isinstance(value, dict):
        return {key: altered(rng, each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        items = [altered(rng, each) for each in value]
        return rng.choice([items] * 6 + [items[1:], items[::-1], items[:-1], items + items[:2]])
    return value


def test_the_page_follows_any_change_of_any_value():
    rng, states = Random(1), []
    for _ in range(300):
        states.append(anything(rng, 3))
        states += [altered(rng, states[-1]) for _ in range(4)]
    assert_the_page_follows(states)


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_changes_add_up_to_an_explorers_state(name):
    explorer = model(name, Deck.build([1, 2, 3, 4, 5, 3, 3, 3, 3], seed=1), guess=False)
    assert_the_page_follows([explorer.state(), *(explorer.state() for _ in play(explorer))])


def test_a_mark_that_only_changes_places_is_not_sent_again():
    line, dot = {"name": "line", "items": [[x, x**2] for x in range(50)]}, {"name": "dot", "items": [[1, 1]]}
    assert change([line], [dot, line])[2] == ["@", 0, ["~", {}]]


def test_of_a_table_only_the_columns_that_changed_are_sent():
    before, after = ([[str(x), x**2, x**power] for x in range(2, 7)] for power in (3, 4))
    assert change(before, after) == ["|", ["=", [5]], ["=", [5]], ["=", 16, 81, 256, 625, 1296]]
