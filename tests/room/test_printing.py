import threading
from base64 import b64decode

from vichinghi_lab.activities import lesson_form, printer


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


def test_an_own_lessons_pdf_is_not_made_on_the_games_thread(school, monkeypatch):
    threads, make = [], lesson_form.make
    monkeypatch.setattr(
        lesson_form, "make", lambda *a, **k: threads.append(threading.get_ident()) or make(*a, **k)
    )
    school.open()
    private = school.view("private").press("tab", "own")
    private.parts()
    private.tell(do="copy", to=["own"], of=1)
    private.press("export").press("download", label=private.parts(name="download", of="pdf")[0]["label"])
    while private.state["wait"] is not None:
        private.tell(do="step")
    assert len(private.parts("pdf")) == 2 and threads == [threading.get_ident()]
