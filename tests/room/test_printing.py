import threading
from base64 import b64decode

from vichinghi_lab.activities import printer


def test_a_test_is_printed_from_the_private_view_and_not_on_the_games_thread(school, monkeypatch):
    threads, make = [], printer.make
    monkeypatch.setattr(
        printer, "make", lambda *a, **k: threads.append(threading.get_ident()) or make(*a, **k)
    )
    school.open()
    private = school.view("private").press("tab", "print").press("what", "test")
    private.tell(do="lesson", to=["print"], of=3, value=True)
    private.press("make")
    while private.state["wait"] is not None:
        private.tell(do="step")
    files = [b64decode(part["content"])[:4] for part in private.parts("pdf")]
    assert files == [b"%PDF"] * len(printer.TEST_FILES) and threads[-1] == threading.get_ident()
