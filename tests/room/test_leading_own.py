"""A lesson from the editor, in the room."""

import json
from base64 import b64encode

from harness.lessons import found
from harness.tablet import do_the_step
from vichinghi_lab.course import lesson_file


def test_the_longest_lesson_is_brought_in_led_edited_and_taken_up_with_its_answers(school):
    words = {"text": "è" * 2000, "notes": "è" * 2000, "prompt": "<b>?" * 250}
    steps = [{"kind": "explain", "name": f"sentence{n}", **words} for n in range(lesson_file.MOST_STEPS)]
    data = {"format": lesson_file.FORMAT, "version": 1, "name": "thelongest", "title": "Long", "steps": steps}
    school.open()
    tablet, private = school.join(), school.view("private").press("tab", "own")
    private.press("bring", b64encode(json.dumps(data, ensure_ascii=False).encode()).decode()).press("lead")
    private.press("next")
    do_the_step(tablet)
    assert private.count == (1, 1)
    private.press("tab", "own").press("title", "Longer").press("lead").press("next")
    school.interrupt()
    school.open()
    written = [
        part["value"] for _, part in found(school.join(token=tablet.token).page) if part["part"] == "field"
    ]
    assert written == ["Because it is so."]
