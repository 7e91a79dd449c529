"""The room in Chromium: pupils' pages, the panel of the command line, and the panel in JupyterLab."""

import asyncio
import re
import socket
from urllib.parse import urlsplit

from playwright.sync_api import expect

import harness
from harness.player import Player
from harness.tablet import Tablet
from vichinghi_lab import Classroom, Lesson
from vichinghi_lab.room import handlers
from vichinghi_lab.room.desk import Desk
from vichinghi_lab.room.log import read


def press(panel, *names):
    for name in names:
        panel.locator(f'[data-do="{name}"]:visible').click()


def name_on(page):
    return page.locator("[data-name]").inner_text()


def test_pupils_explore_through_a_reload_and_a_killed_server_and_are_dots_on_the_projector(
    command, open_page, tmp_path
):
    process, join_url, panel_url = command()
    panel, pages = (
        open_page(panel_url, size=(1366, 768)),
        [open_page(join_url), open_page(join_url, size=(360, 740))],
    )
    pages[1].add_init_script("delete window.WebSocket")
    pages[1].reload()
    for page in pages:
        page.click("[data-move=join]")
    names = [name_on(page) for page in pages]
    press(panel, "tab:experiments", "explore:HandLab")
    for page, typed in zip(pages, ("10%", "80%"), strict=True):
        page.fill("[data-activity=HandLab] [data-guess=field]", typed)
        page.click("[data-guess=lock]")
        page.click('[data-name=deal][data-of="100"]')
        expect(page.locator(".vk-tile").first).to_contain_text("out of 100")
        expect(page.locator(".vk-hand img").first).to_have_attribute("src", re.compile("^data:"))
    tiles = [page.locator(".vk-tile").first.text_content() for page in pages]
    expect(panel.locator('[data-mark="After 100 hands"] > *')).to_have_count(2)
    expect(panel.locator(".vk-progress:visible")).to_have_text("2 of 2 have guessed")
    panel.click("[data-name=stage]")
    expect(chart := panel.locator("svg[data-chart]:visible")).to_contain_text("29.7%")
    box = chart.bounding_box()
    assert box["width"] > 900 and box["y"] + box["height"] < 768
    assert not [name for name in names if name in panel.locator("body").inner_text()]

    pages[0].reload()
    expect(pages[0].locator(".vk-tile").first).to_have_text(tiles[0])
    (log,) = tmp_path.glob("vichinghi-rooms/*.jsonl")
    for _ in range(150):
        if {event["name"] for event in read(log)[1] if "'result': {'10': " in str(event)} == set(names):
            break
        panel.wait_for_timeout(200)
    process.kill()
    process.wait()
    for page in pages:
        expect(page.get_by_role("alert")).to_contain_text("No connection")
    command()
    for page in pages:
        expect(page.locator(".vr-banner")).to_be_hidden()
        page.click('[data-name=deal][data-of="10"]')
        expect(page.locator(".vk-tile").first).to_contain_text("out of 110")
    press(panel, "pause")
    expect(pages[0].get_by_role("alert")).to_contain_text("Eyes to the front")
    press(panel, "start")
    expect(pages[0].locator("[data-activity]")).to_have_count(0)
    expect(pages[0].locator("[data-table]")).to_be_visible()


def test_pupils_race_to_the_end_through_a_reload_and_a_killed_server(command, open_page, tmp_path):
    process, join_url, panel_url = command()
    panel = open_page(panel_url, size=(1366, 768))
    site = urlsplit(join_url)
    expect(panel.locator("[data-address]")).to_have_text(site.netloc + site.path)
    assert "#" not in panel.url

    scanned, typed = open_page(join_url, touch=True, size=(768, 1024)), open_page(f"http://{site.netloc}")
    pages = [scanned, typed, open_page(join_url)]
    typed.fill("[data-field=code]", "000000")
    typed.click("[data-move=join]")
    expect(typed.get_by_role("alert")).to_contain_text("not right")
    typed.fill("[data-field=code]", f"{site.path[1:4]} {site.path[4:]}")
    for page in pages:
        page.click("[data-move=join]")
    names = [name_on(page) for page in pages]
    expect(panel.locator("[data-count]")).to_have_text("3 pupils are in")
    press(panel, "settings", "seats:3", "timed:false", "deck:junior")
    expect(panel.locator('[data-do="deck:junior"]')).to_have_attribute("aria-pressed", "true")
    press(panel, "start")

    players = [Player(page.locator("body"), by="touch" if page is scanned else "mouse") for page in pages]
    players[0].press("go")
    for player in players:
        player.root.locator("[data-card]").first.wait_for()
        if cards := player.best_set():
            player.board(*cards)
    press(panel, "tab:plot")
    expect(panel.locator("[data-of=heading]")).to_contain_text("3 hands")
    panel.get_by_label("Exact law").check()
    expect(panel.locator("[data-mark=exact]")).to_be_visible()

    def seen():
        return [(sorted((view := player.look())["pack"]), view["rows"]) for player in players]

    before = seen()
    scanned.reload()
    players[0].root.locator("[data-card]").first.wait_for()
    assert seen() == before

    process.kill()
    for page in pages:
        expect(page.locator(".vt-banner")).to_contain_text("Your seat is kept")
    (log,) = (tmp_path / "vichinghi-rooms").iterdir()
    with log.open("ab") as file:
        file.write(b'{"event":"move","tab')
    expect(panel.get_by_role("alert")).to_contain_text("comes back by itself")
    _, again, _ = command()
    assert again == join_url
    for page in pages:
        expect(page.locator(".vt-banner")).to_be_hidden()
    assert seen() == before

    for _ in range(200):
        if [player.step() for player in players] == ["over"] * 3:
            break
    endings = [page.locator("[data-sheet=ending] .vt-outcome").inner_text() for page in pages]
    winner = names[endings.index("You win!")].split()[0]
    assert sorted(endings) == sorted(["You win!", f"{winner} wins!", f"{winner} wins!"])
    press(panel, "tab:room")
    expect(panel.locator("[data-won]")).to_contain_text(winner)

    for player in players:
        player.press("again")
    players[1].press("go")
    press(panel, "tab:plot")
    expect(panel.locator("[data-of=heading]")).to_contain_text("6 hands")

    panel.dblclick("[data-do=start]")
    for _ in range(2):
        panel.press("[data-do=start]", "Enter")
    press(panel, "no", "settings")
    panel.dblclick("[data-do=next_class]")
    press(panel, "no", "seats:2")
    expect(panel.locator(".vr-settings")).to_contain_text("These settings start with")
    assert log.read_bytes().count(b'"round"') == 1
    press(panel, "start", "yes")
    expect(panel.locator(".vr-settings")).not_to_contain_text("These settings start with")
    expect(panel.locator("[data-of=heading]")).to_contain_text("6 hands")


def test_tablets_with_no_socket_play_and_an_answer_outlasts_an_outage(open_page, tmp_path, monkeypatch):
    async def refuse_or_hang(handler):
        if "hangs" in handler.request.cookies:
            gone = asyncio.Event()
            handler.on_connection_close = gone.set
            await gone.wait()
        handler.set_status(502)
        handler.finish()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(handlers.Socket, "prepare", refuse_or_hang)
    with Classroom(host="127.0.0.1", port=0, seats=2, timed=False, lang="en") as room:
        desk = Desk(room._server, "en")
        pages = refused, hanging = open_page(room.join_url), open_page(room.join_url)
        hanging.evaluate("document.cookie = 'hangs=1'")
        for page in pages:
            page.click("[data-move=join]")
            assert name_on(page) == room.pupils[-1]
        room.start()
        players = [Player(page.locator("body")) for page in pages]
        players[0].press("go")
        for player in players:
            expect(player.root.locator("[data-card]")).to_have_count(36)
            player.board(*player.best_set())

        desk.handle({"do": "predict", "name": "triplets"})
        for page in pages:
            page.click("[data-option='3']")
            page.route("**/mail/*", lambda route: route.abort())
            page.click("[data-do=submit]")
            expect(page.locator(".vr-banner")).to_contain_text("Your answer is waiting")
            page.reload()
            expect(page.locator(".vr-banner")).to_contain_text("Your answer is waiting")
        refused.unroute("**/mail/*")
        expect(refused.locator(".vr-asking")).to_contain_text("locked in")
        expect(refused.locator(".vr-banner")).to_be_hidden()
        desk.handle({"do": "reveal", "layer": "exact", "on": True})
        hanging.unroute("**/mail/*")
        expect(hanging.locator(".vr-banner")).to_contain_text("not counted")
        press(hanging, "ok")
        expect(hanging.locator(".vr-banner")).to_be_hidden()
        assert room._server.room.log.path.read_bytes().count(b'"answered"') == 1
        assert len(room.pupils) == 2
    for page in pages:
        expect(page.get_by_role("alert")).to_contain_text("closed")


def test_a_second_tab_asks_before_it_takes_the_seat_and_a_new_visit_finds_it(command, open_page):
    _, join_url, _ = command()
    first = open_page(join_url)
    first.click("[data-move=join]")
    name = name_on(first)
    second = first.context.new_page()
    second.goto(join_url)
    press(second, "carry_on")
    assert name_on(second) == name
    expect(first.get_by_role("alert")).to_contain_text("another tab")
    press(second, "language")
    expect(second.locator("h1")).to_have_text("Vichinghi gemelli")
    second.close()
    third = first.context.new_page()
    third.goto(join_url)
    assert name_on(third) == name
    first.click("[data-move=join]")
    assert name_on(first) != name


def test_a_lesson_from_one_cell(lab, open_page):
    cell = (
        "from vichinghi_lab import Classroom\nroom = Classroom(host='127.0.0.1', port=0, timed=False)\nroom"
    )
    busy = "import os, time\nprint('busy')\nwhile not os.path.exists('enough'): time.sleep(0.1)"
    nb = lab.open([cell, busy], run=False)
    nb.run(0)
    panel, join_url = nb.output(0), nb.evaluate("room.join_url")
    assert panel.locator(".vr-qr").bounding_box()["width"] > 400
    pupil, other = open_page(join_url, touch=True), Tablet.joining(join_url)
    pupil.tap("[data-move=join]")
    expect(panel.locator(".vr-waiting")).to_contain_text(name_on(pupil))

    nb.run(0)
    expect(panel.locator("[data-count]")).to_have_text("2 pupils are in")
    threads = "[t.name for t in __import__('threading').enumerate()].count('vichinghi-room')"
    assert nb.evaluate(f"[room.join_url, {threads}]") == [join_url, 1]

    press(panel, "tab:questions", "send:pairs")
    pupil.tap("[data-option='3']")
    pupil.tap("[data-guess=lock]")
    expect(panel.locator("output:visible")).to_have_text("1 of 2 has answered")
    press(panel, "start")
    harness.wait_until(lambda: other.state)
    other.send(move="go")
    expect(pupil.locator("[data-card]")).to_have_count(18)
    press(panel, "layer:answers", "layer:class", "layer:exact")
    expect(pupil.locator(".vr-solution")).to_contain_text("Most likely")
    expect(panel.get_by_role("img", name=re.compile("1 guess.*Our hands.*Exact law"))).to_be_visible()

    press(panel, "another", "group:own", "kind:chance")
    panel.locator("[data-field=prompt]").press_sequentially("dd <b>odd</b>?")
    press(panel, "own")
    expect(pupil.locator(".vk-q-prompt")).to_have_text("dd <b>odd</b>?")
    for key in "1/2":
        pupil.get_by_role("button", name=key, exact=True).tap()
    pupil.tap("[data-guess=lock]")
    expect(pupil.locator(".vk-verdict")).to_contain_text("1/2")
    panel.locator("[data-field=key]").fill("0,5")
    press(panel, "layer:answers")
    expect(panel.locator("[data-bar='1/2']")).to_be_visible()
    press(panel, "layer:solution")
    expect(pupil.locator(".vk-verdict[data-outcome=right]")).to_be_visible()
    panel.locator("[data-bar='1/2'][data-right=true]").click()
    expect(pupil.locator(".vk-verdict[data-outcome=wrong]")).to_be_visible()
    with nb.page.expect_download() as download:
        press(panel, "download")
    assert download.value.path().read_text(encoding="utf-8").startswith('\ufeff"number"')
    press(panel, "another", "group:exercises", "send:1.5", "layer:answers", "layer:solution")
    expect(panel.locator(".vr-bars")).to_be_visible()
    press(panel, "full")
    for part in (".vr-solution", "[data-do=another]"):
        expect(panel.locator(part)).to_be_in_viewport(ratio=1)
    press(panel, "full")
    press(panel, "tablets", "tab:room", f"pupil:{other.name}", "remove")
    expect(panel.locator("[data-count]")).to_have_text("1 pupil is in")
    other.close()

    with nb.page.expect_popup() as opened:
        press(panel, "private")
    press(panel, "tab:lesson")
    opened.value.locator("[data-move=next]").wait_for()
    opened.value.keyboard.press("PageDown")
    expect(opened.value.locator("[data-of=notes]")).to_contain_text(
        Lesson.load(1).steps[0].words("notes", "en")
    )
    for screen in (panel, pupil):
        expect(screen.locator('[data-step="0"]')).to_be_visible()
    nb.execute("room.go(1)")

    nb.run(1, wait=False)
    expect(nb.output(1)).to_contain_text("busy")
    player = Player(pupil.locator("body"), by="touch")
    player.root.locator("[data-card]").first.wait_for()
    assert player.step()
    (nb.folder / "enough").touch()
    nb.execute("room.close()")
    expect(pupil.get_by_role("alert")).to_contain_text("closed")
    for screen in (panel, opened.value):
        expect(screen.get_by_role("alert")).to_contain_text("closed")
    socket.create_server(("127.0.0.1", urlsplit(join_url).port)).close()
