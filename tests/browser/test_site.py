"""The plain site on a phone, served as a school's web space would serve it: files, in a subfolder."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import harness
from harness.axe import Audit
from harness.player import Player
from harness.site import Visitor, build
from harness.voices import VOICES, heard, install
from harness.webdriver import WindowPlayer, webkit
from vichinghi_lab import Lesson
from vichinghi_lab.course import bank
from vichinghi_lab.site import pages

SAMPLES = Path(__file__).parents[1] / "samples"
MARKUP = "</script><img src=x onerror=alert(1)> **a**"
TABLE = "document.querySelector('.vt:has([data-phase])')?.getBoundingClientRect()"
LESSON = Lesson.load(4)
PLACE = {step.name.removeprefix("4."): place for place, step in enumerate(LESSON.steps)}


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    own = json.loads((SAMPLES / "lesson-v1.json").read_bytes())
    own["title"] = own["steps"][0]["text"] = MARKUP
    space = tmp_path_factory.mktemp("web-space")
    (space / "2ª B.json").write_text(json.dumps(own), encoding="utf-8")
    build("site", space / "maths", "--lesson", space / "2ª B.json")
    return space


@pytest.fixture(scope="module")
def site(space):
    with harness.file_server(space) as url:
        yield f"{url}/maths/"


@contextmanager
def phone(browser, site, *, secure=False, script=""):
    """Loopback counts as HTTPS. Without `secure`, the page lacks what plain HTTP lacks."""
    how = {"viewport": {"width": 390, "height": 780}, "locale": "it-IT", "reduced_motion": "reduce"}
    with browser.new_context(**how) as context:
        if not secure:
            gone = ("Navigator.prototype.serviceWorker", "Navigator.prototype.locks", "self.caches")
            context.add_init_script("".join(f"delete {each};" for each in (*gone, "Crypto.prototype.subtle")))
        context.add_init_script(script)
        watch = harness.Watch(context, only=site)
        yield Visitor(context.new_page())
        assert not watch.problems


@pytest.fixture(scope="module")
def pupil(browser, site):
    with phone(browser, site) as visitor:
        visitor.page.goto(site)
        visitor.page.locator("html[data-ready]").wait_for(state="attached")
        visitor.page.evaluate("window.neverReloaded = true")
        yield visitor


@pytest.fixture
def on_the_map(pupil):
    if not pupil.page.locator(".vs-map").count():
        pupil.to_the_map()
    return pupil


def write_a_sentence(visitor, sentence):
    visitor.go(PLACE["trust"])
    visitor.page.locator(".vk-step textarea").fill(sentence)
    visitor.tap(".vk-step form button")
    visitor.page.locator(".vk-step .vk-good").wait_for()


def test_the_map_speaks_the_browsers_language_and_has_a_voyage_for_each_age(on_the_map):
    page = on_the_map.page
    expect(page.locator("[data-next]")).to_contain_text(bank.title(1, "it"))
    on_the_map.tap("[data-age='8']")
    expect(page.locator(".vs-sea:has(.vs-route) .vs-land b")).to_have_text(["1", "2"])
    expect(page.locator(".vs-land b")).to_have_count(len(bank.LESSONS))
    on_the_map.tap(".vs-language")
    expect(page.locator("[data-next]")).to_contain_text(bank.title(1, "en"))
    page.go_back()
    expect(page.locator("[data-next]")).to_contain_text(bank.title(1, "it"))


def test_axe_finds_nothing_serious_on_the_map_or_at_a_tables_opening(on_the_map):
    (audit := Audit())(page := on_the_map.page)
    on_the_map.tap("a[href$='play/']")
    page.locator("[data-move=join]").wait_for()
    audit(page)
    audit.passes()


@pytest.mark.parametrize("number", bank.LESSONS)
def test_every_step_of_a_lesson_can_be_done_and_the_map_shows_it(on_the_map, number):
    on_the_map.tap(f"[data-lesson='{number}']")
    on_the_map.do_lesson(Lesson.load(number), "it")
    on_the_map.to_the_map()
    expect(on_the_map.page.locator(f"[data-lesson='{number}'][data-finished]")).to_be_visible()
    assert on_the_map.page.evaluate("neverReloaded")


def test_a_designed_deck_is_played_under_its_step_and_waits_there(on_the_map):
    place = [step.shows for step in Lesson.load(5).steps].index("DeckDesigner")
    on_the_map.tap("[data-lesson='5']")
    on_the_map.go(place)
    on_the_map.page.locator("[data-activity=DeckDesigner]").wait_for()
    if on_the_map.page.locator("form.vk-answer:not([data-closed])").count():
        on_the_map.guess("10%")
    on_the_map.tap("[data-name=play]")
    Player(on_the_map.page.locator("body")).start()
    on_the_map.go(0)
    expect(on_the_map.page.locator(".vt")).to_have_count(0)
    on_the_map.go(place)
    expect(on_the_map.page.locator(".vt [data-phase]")).to_be_visible()


def test_a_teachers_lesson_runs_and_its_text_stays_text(on_the_map):
    expect(on_the_map.page.locator("[data-lesson=own-2a-b] strong")).to_have_text(MARKUP)
    on_the_map.tap("[data-lesson=own-2a-b]")
    expect(on_the_map.page.locator(".vk-story")).to_have_text(MARKUP)
    on_the_map.tap(".vk-trail button:nth-child(2)")
    Player(on_the_map.page.locator("body")).start()
    on_the_map.go(6)
    on_the_map.page.locator("[data-guess=field]").fill("25%")
    on_the_map.tap("[data-guess=lock]")
    expect(on_the_map.page.locator(".vk-question")).to_have_attribute("data-outcome", "right")


def test_a_new_pupil_finds_an_empty_map_and_the_last_ones_work_can_be_brought_back(on_the_map):
    on_the_map.tap("[data-lesson='4']")
    write_a_sentence(on_the_map, "Mine.")
    on_the_map.to_the_map()
    done = on_the_map.page.locator(".vs-beads [data-done]")
    before = done.count()
    for change, count in (("afresh", 0), ("undo", before)):
        on_the_map.tap(f"[data-do={change}]")
        on_the_map.tap("[data-do=sure]")
        expect(done).to_have_count(count)
    on_the_map.tap("[data-lesson='4']")
    expect(on_the_map.page.locator(".vk-step textarea")).to_have_value("Mine.")


def test_the_story_needs_no_python_a_game_no_numpy_and_work_outlasts_a_reload_and_a_second_tab(browser, site):
    with phone(browser, site, script=f"({VOICES})()") as first:
        page, held = first.page, []
        page.context.route(re.compile("(wasm|numpy).bin"), lambda route: held.append(route))
        page.goto(f"{site}en/4/")
        expect(page.locator("[data-step='0']")).to_contain_text("Astrid")
        install(page, "en")
        assert "Astrid" in heard(page.locator(".vk-aloud"))[1]
        first.tap("[data-move=next]")
        expect(page.locator("[data-step='1'] .vs-waiting")).to_be_visible()
        expect(page.locator(".vs-loading progress")).to_be_visible()
        harness.wait_until(lambda: page.title() and held)
        held.pop().continue_()
        player = Player(page.locator("[data-step='1']"))
        player.start()
        player.press("pause")
        page.locator("[data-move=resume]").wait_for()
        first.go(PLACE["hands"])
        expect(page.locator(".vs-waiting")).to_be_visible()
        held.pop().continue_()
        page.locator("[data-activity=HandLab]").wait_for()
        page.context.unroute_all()

        second = Visitor(page.context.new_page())
        second.page.goto(f"{site}en/4/")
        write_a_sentence(second, "From the second tab.")
        page.bring_to_front()
        first.go(PLACE["hundred"])
        page.locator("[data-guess=field]").fill("37")
        first.tap("[data-guess=lock]")
        page.locator("form[data-closed]").wait_for(state="attached")
        second.page.close()

        page.reload()
        expect(page.locator("form[data-closed] [data-guess=field]")).to_have_value("37", timeout=90_000)
        first.go(PLACE["trust"])
        expect(page.locator(".vk-step textarea")).to_have_value("From the second tab.")
        first.go(PLACE["game"])
        player.press("resume")
        expect(page.locator(".vt [data-phase]")).to_be_visible()


@pytest.mark.parametrize(
    "script",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(self, 'localStorage', {get() { throw new DOMException('Denied') }})",
    ],
    ids=["full", "forbidden"],
)
def test_a_storage_that_refuses_is_told_of_and_loses_nothing_while_the_tab_is_open(browser, site, script):
    with phone(browser, site, script=script) as visitor:
        visitor.page.goto(f"{site}en/4/")
        write_a_sentence(visitor, "Still here.")
        expect(visitor.page.locator(".vs-notes")).to_contain_text("not saving your work")
        visitor.page.route(f"{site}en/", lambda route: route.abort(), times=1)
        visitor.tap(".vs-home")
        visitor.tap(".vs-notes .vk-bad button")
        expect(visitor.page.locator(".vs-notes .vk-bad")).to_have_count(0)
        visitor.to_the_map()
        expect(visitor.page.locator(".vs-beads [data-done]")).to_have_count(2)
        visitor.tap("[data-lesson='4']")
        expect(visitor.page.locator(".vk-step textarea")).to_have_value("Still here.")


def test_stored_work_shows_on_its_own_site_alone(browser, site, space):
    entries = json.loads((SAMPLES / "site-v1.json").read_bytes())
    shutil.copytree(space / "maths", space / "maths-2")
    origin = site.removesuffix("maths/")
    script = f"if (location.host) Object.assign(localStorage, {json.dumps(entries)})"
    with phone(browser, origin, script=script) as visitor:
        visitor.page.context.route("**/*.bin", lambda route: route.abort())
        for folder, count in (("maths", 4), ("maths-2", 0)):
            visitor.page.goto(f"{origin}{folder}/en/")
            visitor.page.locator(".vs-map").wait_for()
            assert visitor.page.locator(".vs-beads [data-done]").count() == count


def test_it_works_offline_and_a_rebuilt_site_replaces_the_copy(browser, space, tmp_path):
    folder = shutil.copytree(space / "maths", tmp_path / "maths")
    kept = "async () => (await caches.keys()).join()"
    with harness.file_server(tmp_path) as url, phone(browser, f"{url}/maths/", secure=True) as visitor:
        page = visitor.page
        page.goto(f"{url}/maths/en/")
        page.locator("html[data-offline]").wait_for(state="attached")
        old = page.evaluate(kept)

        python = {path.stem.partition("-")[2]: path.read_bytes() for path in folder.glob("files/*.bin")}
        worker = next(folder.glob("files/*-worker.js")).read_text(encoding="utf-8")
        about = json.loads(worker.rpartition("serve(")[2].rstrip(");\n"))["about"]
        for name, content in pages.site_files(pages.stops_of([]), python, about).items():
            (folder / name).write_bytes(content)
        page.reload()
        page.locator(".vs-map").wait_for()
        assert not page.locator("[data-lesson=own-2a-b]").count()
        harness.wait_until(lambda: old not in page.evaluate(kept), what="the old copy to go")

        shutil.rmtree(folder)
        page.context.set_offline(True)
        page.goto(f"{url}/maths/it/4/index.html?from=mail")
        visitor.go(PLACE["hands"])
        page.locator("[data-activity=HandLab]").wait_for()
        visitor.to_the_map()
        assert not page.locator("[data-lesson=own-2a-b]").count()


def test_a_failed_download_an_old_browser_and_a_disk_each_get_a_sentence(browser, site, space):
    with phone(browser, site) as visitor:
        visitor.page.context.route("**/*wasm.bin", lambda route: route.fulfill(body="<h1>Log in</h1>"))
        visitor.page.goto(f"{site}en/4/")
        expect(visitor.page.locator(".vs-notes")).to_contain_text("could not be downloaded")
        expect(visitor.page.locator(".vs-loading")).to_be_hidden()
        visitor.page.goto((space / "maths/en/4/index.html").as_uri())
        expect(visitor.page.get_by_text("cannot run from a folder")).to_be_visible()
    with phone(browser, site, script="delete self.DecompressionStream") as visitor:
        visitor.page.goto(f"{site}en/4/")
        expect(visitor.page.locator("#too_old")).to_be_visible()
        expect(visitor.page.locator(".vk-story")).to_contain_text("Astrid")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own WebKitGTK class does that.
def test_a_lesson_runs_in_webkit(site, tmp_path):
    with webkit(tmp_path) as window:
        window.open(f"{site}en/4/")
        for place, step in enumerate(LESSON.steps):
            window.text(f"[data-step='{place}']")
            if step.kind == "game":
                player = WindowPlayer(window)
                player.press("join")
                # The table glides into view, and a click goes to where its button was.
                harness.wait_until(lambda: window.read(f"{TABLE}?.bottom <= innerHeight - 6 && scrollY"))
                player.press("go")
                window.text("[data-card]")
            elif step.name == "4.hands":
                window.type("[data-guess=field]", "10%")
                window.click("[data-guess=lock]")
                window.click("[data-name=deal]")
                window.text("svg[data-chart] rect")
            elif step.kind == "exercises":
                window.type("[data-guess=field]", bank.exercise("4.1", lang="en").answer_text)
                window.click("[data-guess=lock]")
                window.text("[data-outcome=right]")
            elif step.kind != "story":
                window.text(".vk-step [data-activity]")
            if step is not LESSON.steps[-1]:
                window.click("[data-move=next]")
        assert window.problems == []


def test_homework_goes_out_as_a_link_and_comes_back_as_a_code(browser, site, command, open_page, tmp_path):
    panel = open_page(command("--lesson", "4", "--lang", "it")[2])
    with panel.expect_popup() as opened:
        panel.click("[data-do=private]")
    (teacher := opened.value).click("[data-name=tab] [data-value=homework]")
    for name in ("4.trust", "4.2"):
        teacher.click(f"[data-name=pick][data-of='{name}']")
    teacher.fill("[data-name=site] input", site)
    teacher.press("[data-name=site] input", "Enter")
    link = teacher.input_value(".vk-copy textarea")

    with phone(browser, site, script="delete Navigator.prototype.clipboard") as pupil:
        (page := pupil.page).goto(link[:-3])
        expect(page.locator("main")).to_contain_text("non è intero", timeout=90_000)
        page.goto(link)
        page.fill("[data-name=number] input", "7")
        pupil.tap("[data-name=number] button")
        page.fill(".vk-step textarea", MARKUP)
        pupil.tap(".vk-step form button")
        pupil.tap("[data-move=next]")
        pupil.answer(question := bank.exercise("4.2", seed=7, lang="it"))
        pupil.tap("[data-move=next]")
        pupil.tap(".vk-copy .mod-primary")
        expect(page.locator(".vk-copy [role=status]")).to_contain_text("Copiato")
        with page.expect_download() as saved:
            pupil.tap("[data-name=save]")
        saved.value.save_as(tmp_path / "work.txt")
        pupil.tap(".vk-printable button")
        for words in (MARKUP, question.prompt):
            expect(page.frame_locator("iframe").locator("body")).to_contain_text(words)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    teacher.press(".vr-inbox textarea", "Control+v")
    teacher.click(".vr-inbox .mod-primary")
    expect(teacher.locator(".vk-good")).to_have_text("È arrivata una consegna: numero 7.")
    teacher.set_input_files(".vr-inbox [type=file]", tmp_path / "work.txt")
    expect(teacher.locator(".vk-note")).to_contain_text("Già ritirate")
