"""axe-core finds nothing serious in any activity, in either theme."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

import vichinghi_lab
from harness.activities import lock, model, show
from harness.axe import Audit
from harness.editor import editor_in, use
from harness.lessons import do_step, page_of
from vichinghi_lab import Lesson
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.activities.class_desk import ClassDesk
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.homework import BadLink, HomePage, HomeworkPage
from vichinghi_lab.activities.printer import Printer
from vichinghi_lab.classdata import Pool
from vichinghi_lab.course.homework import Homework
from vichinghi_lab.locales import BadInput
from vichinghi_lab.room.private import TABS

PACKAGE = Path(vichinghi_lab.__file__).parent

PROMISED = set()


def covers(*activities):
    """The test fails unless each of these was on show in one of its runs of axe."""
    PROMISED.update(activities)
    return pytest.mark.parametrize("promised", [activities], ids=activities[:1])


@pytest.fixture
def audit():
    return Audit()


@pytest.fixture
def shown(browser):
    pages = []

    def shown(activity, **how):
        pages.append(show(browser, activity, **how))
        return pages[-1]

    yield shown
    for page in pages:
        page.context.close()
    assert not [problem for page in pages for problem in page.problems]


def test_every_model_of_a_page_has_a_run_of_axe():
    models = set()
    for folder in ("activities", "room", "site"):
        for found in pkgutil.walk_packages([str(PACKAGE / folder)], f"vichinghi_lab.{folder}."):
            names = vars(import_module(found.name)).items()
            models |= {
                name
                for name, each in names
                if isinstance(each, type) and each.__module__ == found.name
                if hasattr(each, "handle") and hasattr(each, "state")
            }
    only_bases = {"Activity", "Paged", "Asking", "Explorer", "Helm"}
    # A LessonPage with holes, the middle of the class desk, and the guess of an explorer.
    parts_of_others = {"_Preview", "ClassPlot", "Lock"}
    on_the_page = {
        {"ClassDesk": "ClassView"}.get(name, name) for name in models - only_bases - parts_of_others
    }
    assert on_the_page == PROMISED | set(EXPLORERS)


def test_the_dark_theme_changes_nothing_but_colours():
    sheets = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.glob("web/**/*.css"))
    bodies = re.findall(r"(?:data-theme|jp-theme|prefers-color-scheme)[^{}]*\{([^}]*)\}", sheets)
    declared = [line.strip() for body in bodies for line in body.split(";") if line.strip()]
    harmless = re.compile(r"color-scheme|opacity|--[\w-]+: (#|rgb|color-mix)")
    assert declared and [line for line in declared if not harmless.match(line)] == []


def test_axe_finds_a_fault_that_only_the_dark_theme_has(shown, audit):
    page = shown(page_of(1))
    page.add_style_tag(content=".vk-story { color: #000 }")
    page.evaluate(
        """new MutationObserver(() => view.root.dataset.theme === "dark" && view.root.append("☾"))
            .observe(view.root, { attributeFilter: ["data-theme"] })"""
    )
    audit.after(page)
    assert [found.split(": ")[:2] for found in audit.found] == [
        ["dark", "markup"],
        ["dark", "color-contrast"],
    ]


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_has_no_serious_fault_before_or_after_its_guess(shown, audit, name):
    page = shown(explorer := model(name), width=390)
    audit.after(page)
    lock(explorer)
    explorer.handle({"do": "reveal"})
    audit.after(page, explorer.finish)
    audit.passes([name])


@covers("LessonPage", "Guess", "Exercise", "Exercises", "Explain", "Tryout")
def test_no_kind_of_step_has_a_serious_fault_before_or_after_its_answer(shown, audit, promised):
    page = shown(lesson := page_of(5))
    places = {step.kind: n for n, step in enumerate(lesson.lesson.steps) if step.kind != "explorer"}
    for place in places.values():
        audit.after(page, lambda: lesson.do_go(place), lambda: do_step(lesson))  # noqa: B023
    audit.passes(promised)


@covers("HomeworkPage", "HomePage", "Register", "Handing", "BadLink")
def test_homework_has_no_serious_fault_from_its_link_to_its_code(shown, audit, promised):
    homework = HomeworkPage(Homework.of(["4.trust"]), Learner("it", 1), lambda: 0)
    page, last = shown(homework, width=390), len(homework.lesson.steps) - 1
    audit.after(page)
    homework.handing.register.do_number("7")
    audit.after(page, lambda: homework.do_go(last))
    lesson = HomePage(Lesson.load(1), Learner("en", 1), lambda: 0)
    lesson.do_go(len(lesson.lesson.steps) - 1)
    for each in (lesson, BadLink(BadInput("homework.bad.site"), "en")):
        audit.after(shown(each))
    audit.passes(promised)


@covers("Printer")
def test_the_printer_has_no_serious_fault_whatever_it_prints(shown, audit, promised):
    page = shown(printer := Printer("en", lesson=4), width=390)
    for what in ("game", 4, "test", "aids"):
        audit.after(page, lambda: printer.set("what", what))  # noqa: B023
    audit.after(page, printer.do_make)
    expect(page.locator("a[download]").first).to_be_visible()
    audit.passes(promised)


@covers("Editor", "LessonForm", "StepForm")
def test_the_editor_has_no_serious_fault_in_any_kind_of_step(shown, audit, promised, tmp_path):
    page = shown(editor := editor_in(tmp_path))
    use(editor, "empty")
    for kind in ("game", "guess", "exercise", "exercises", "explain", "HandLab"):
        use(editor, "adding", "end")
        if kind == "game":
            audit.after(page)
        use(editor, "add", kind)
        if kind == "exercise":
            use(editor, "picking")
        audit.after(page)
    audit.after(page, lambda: use(editor, "save"), lambda: use(editor, "leave"))
    audit.passes(promised)


@covers("ClassView")
def test_the_class_desk_has_no_serious_fault_in_any_way_of_entering_hands(shown, audit, promised, tmp_path):
    desk = ClassDesk(Pool(tmp_path / "2B.jsonl"), "en", 1)
    sheets = ("class/plot.css", "class/desk.css", "class/preview.css")
    page = shown(desk, scripts=["class/parts.js"], styles=sheets)
    page.check("[data-name=settings] input")
    for way in page.locator("[data-way]").all():
        audit.after(page, way.click)
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"name,pairs\nAda,3\nBo,12\nCy,2\n"}
    page.set_input_files("[data-field=file]", sheet)
    audit.after(page, page.locator(".vk-preview").wait_for)
    page.get_by_label("Use row 3").click()
    page.click("[data-preview=add]")
    for layer in ("class", "simulation", "exact"):
        desk.plot.reveal(layer, True)
    audit.after(page)
    audit.passes(promised)


@covers("Projector", "ExplorerProjector", "PrivateView", "AidsView", *(tab.__name__ for tab in TABS.values()))
def test_the_room_has_no_serious_fault_on_the_panel_the_private_view_or_a_tablet(
    command, open_page, audit, promised
):
    _, join_url, panel_url = command("--lesson", "4", "--lang", "en", "--name", "2B")
    panel, pupil = open_page(panel_url), open_page(join_url)
    with panel.expect_popup() as opened:
        panel.click("[data-do=private]")
    private = opened.value
    pupil.fill("[data-field=register]", "7")
    audit(pupil)
    pupil.click("[data-move=join]")
    expect(panel.locator("[data-count]")).to_contain_text("1")

    private.click("[data-name=tab] [data-value=pupils]")
    private.get_by_text("Help for one pupil or table").click()
    private.select_option("[data-name=whom]", index=1)
    for aid in ("Junior deck", "Large text"):
        private.get_by_label(aid).check()
    expect(private.get_by_text("Junior deck · Large text")).to_be_visible()
    steps, aside = panel.locator(".vk-trail button"), pupil.locator(".vr-aside")
    steps.nth(1).click()
    pupil.click("[data-move=go]")
    expect(pupil.locator("[data-card]")).to_have_count(13)
    expect(pupil.locator(".vt-line")).to_have_css("zoom", "1.25")
    expect(aside).to_be_hidden()
    audit(pupil)
    steps.nth(2).click()
    expect(aside).to_be_visible()
    expect(aside).to_contain_text("54 cards, 13 in a pack")
    audit(pupil)
    steps.nth(4).click()
    pupil.locator("[data-step='4']").wait_for()
    pupil.fill("[data-guess=field]", "1")
    pupil.click("[data-guess=lock]")
    panel.click("[data-name=stage]")
    panel.locator("[data-part=bars]").wait_for()

    for tab in TABS:
        private.click(f"[data-name=tab] [data-value={tab}]")
        private.locator(f"[data-part=inside][data-of={tab}]").wait_for()
        if tab == "homework":
            private.locator("[data-name=pick]").first.click()
            private.fill("[data-name=site] input", "http://127.0.0.1/")
            private.press("[data-name=site] input", "Enter")
            private.locator(".vk-copy").wait_for()
        elif tab == "grid":
            private.get_by_label(re.compile("Number 7, .*wrong")).click()
            private.locator("[data-of=opened]").wait_for()
        elif tab == "pupils":
            private.get_by_text("Help for one pupil or table").click()
        audit(private)

    tabs = panel.locator("nav button[aria-pressed]")
    visits = {
        "Lesson": ["[data-part=bars]"],
        "Room": ["[data-do=start]"],
        "Class plot": [".vk-class > *"],
        "Questions": ["[data-do^='send:']", ".vr-prompt"],
        "Experiments": ["[data-do^='explore:']", "[data-activity=ExplorerProjector] .vk-step"],
    }
    assert sorted(tabs.all_inner_texts()) == sorted(visits)
    for name, sights in visits.items():
        way = tabs.filter(has_text=name)
        for sight in sights:
            way.click()
            (way := panel.locator(sight).filter(visible=True).first).wait_for()
            audit(panel)
    audit.passes(promised)
