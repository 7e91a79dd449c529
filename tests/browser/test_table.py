"""The table in real JupyterLab, played as people play it."""

import json

import pytest
from playwright.sync_api import expect

from harness.player import Player


def open_table(lab, arguments="seed=7", by="mouse", more=(), **page):
    nb = lab.open([f"from vichinghi_lab import Bot, Table\ntable = Table({arguments})\ntable", *more], **page)
    player = Player(nb.output(0), by)
    player.root.locator("[data-move=join]").wait_for()
    return nb, player


def status(player):
    return player.root.locator(".vt-line")


def strangers(player):
    """Two cards of the pack that are not twins."""
    pack = player.look()["pack"]
    return pack[0][0], next(card for card, label in pack if label != pack[0][1])


def assert_in_sight(nb, locator):
    window = nb.page.locator(".jp-WindowedPanel-outer").bounding_box()
    for box in locator.evaluate_all("all => all.map((el) => el.getBoundingClientRect().toJSON())"):
        assert window["y"] <= box["top"] and box["bottom"] <= window["y"] + window["height"]
        assert box["right"] <= window["x"] + window["width"]


def test_a_newcomer_wins_with_the_mouse_and_plays_again(lab):
    nb, player = open_table(lab, reduced_motion="reduce")
    player.start()
    expect(player.root.locator("[data-card]")).to_have_count(18)
    assert [int(card) for card, _ in player.look()["pack"]] == nb.evaluate(
        "[c.id for c in table.game.packs[0]]"
    )
    assert_in_sight(nb, player.root.locator("[data-card], [data-row], .vt-actions"))
    moving = "root => root.getAnimations({subtree: true}).filter(({id}) => id !== 'ignore-taps').length"
    assert player.root.evaluate(moving) == 0
    player.play_to_the_end()
    expect(player.root.locator(".vt-outcome")).to_have_text("You win!")
    expect(player.root.locator(".vt-check figure[data-good=true]")).to_have_count(3)
    assert nb.evaluate("table.game.winner") == 0

    player.press("replay")
    expect(status(player)).to_contain_text("move 0 of")
    player.root.get_by_label("Next move").click()
    expect(player.root.locator("[data-card]")).to_have_count(18)
    player.root.get_by_label("Play the replay").click()
    player.root.get_by_label("Pause the replay").click()
    player.root.locator(".vt-replay input").press("End")
    expect(status(player)).to_contain_text("You win!")
    player.press("back")
    player.press("again")
    player.press("go")
    nb.wait_for("len(table.hands) == 2")


def test_touch_plays_a_whole_game_on_a_tablet_in_italian_and_dark(lab):
    nb, player = open_table(
        lab, "seed=3", "touch", size=(768, 1024), touch=True, theme="dark", locale="it-IT"
    )
    expect(player.control("join")).to_have_text("Gioca!")
    too_small = """root => [...root.querySelectorAll("button, summary")].filter((el) => el.checkVisibility())
        .filter((el) => Math.min(el.offsetWidth, el.offsetHeight) < 44).map((el) => el.outerHTML)"""
    assert player.root.evaluate(too_small) == []
    player.start()
    assert player.root.evaluate(too_small) == []
    assert player.card(player.look()["pack"][0][0]).bounding_box()["width"] >= 64
    assert_in_sight(nb, player.root.locator("[data-card], [data-row], .vt-actions"))
    colours = player.root.evaluate("""root => [getComputedStyle(root.querySelector(".vt-line")).color,
        getComputedStyle(root).backgroundColor].map((colour) => Number(colour.match(/\\d+/)[0]))""")
    assert colours[0] > 200 and colours[1] < 60
    player.play_to_the_end()
    expect(player.root.locator(".vt-outcome")).to_have_text("Hai vinto!")


def test_the_keyboard_alone_plays_a_whole_game_and_no_key_reaches_jupyterlab(lab):
    nb, player = open_table(lab, "seed=5, timed=False", "keyboard", more=["1 + 1"])
    player.control("join").focus()
    player.start()
    cards = player.root.locator("[data-card]")
    expect(cards.first).to_be_focused()
    nb.page.keyboard.press("ArrowRight")
    expect(cards.nth(1)).to_be_focused()
    nb.page.keyboard.press("Enter")
    expect(cards.nth(1)).to_have_attribute("aria-pressed", "true")
    nb.page.keyboard.press("Escape")
    expect(cards.nth(1)).to_have_attribute("aria-pressed", "false")
    nb.page.keyboard.press("d")
    expect(player.root.locator(".vt-turn")).to_contain_text("Turn 2")
    expect(player.control("go")).to_be_focused()
    while (move := player.step()) != "over":
        if move:
            nb.page.keyboard.type("xxm00y")
    assert nb.evaluate("table.game.winner") is not None
    expect(nb.page.locator(".jp-CodeCell")).to_have_count(2)
    expect(nb.page.locator(".jp-Dialog")).to_have_count(0)


def test_help_at_an_assisted_table(lab):
    nb, player = open_table(lab, "seed=7, timed=False")
    player.start()
    pair = strangers(player)
    player.choose(*pair)
    player.press("board")
    expect(status(player)).to_contain_text("Not twins! Look at the")
    rings = player.card(pair[0]).locator(".vt-spot").evaluate_all("all => all.map((el) => el.dataset.trait)")
    differences = nb.evaluate(
        f"table.deck.cards[{pair[0]}].face.differences(table.deck.cards[{pair[1]}].face)"
    )
    assert rings == (differences if len(differences) <= 2 else differences[:1])

    marked = player.root.locator("[data-card][data-marked=hint]")
    for count in (1, 2):
        player.press("hint")
        expect(marked).to_have_count(count)
    twins = marked.evaluate_all("all => all.map((el) => el.dataset.card)")
    player.choose(twins[0])
    expect(marked).to_have_attribute("data-card", twins[1])
    player.choose(twins[1])
    player.root.locator("[data-row='2']").click()
    expect(player.root.locator("[data-row='2'] .vt-card")).to_have_count(2)

    player.press("stop")
    expect(player.root.locator(".vt-between [data-code]")).to_be_visible()
    player.press("missed")
    expect(player.root.locator("[data-sheet=missed] figure")).to_have_count(
        nb.evaluate("table.hands[0]['pairs']") - 1
    )


def test_a_childs_stray_taps_do_what_was_meant(lab):
    _, player = open_table(lab, "seed=7, timed=False", "touch", size=(1024, 768), touch=True)
    player.press("join")
    player.root.locator(".vt-deal .vt-stack").wait_for()
    player.settle()
    player.root.locator(".vt-deal .vt-stack").tap()
    player.root.locator("[data-card]").first.wait_for()

    player.choose(*strangers(player))
    taps_reach_the_table = player.control("board").evaluate("""button => {
        button.scrollIntoView({block: "center"});
        const {x, y, width, height} = button.getBoundingClientRect();
        const hit = () => document.elementFromPoint(x + width / 2, y + height / 2);
        const first = hit();
        button.click();
        return [first, hit()].map((each) => Boolean(each.closest(".vt-table")));
    }""")
    assert taps_reach_the_table == [True, False]
    expect(status(player)).to_contain_text("Not twins!")
    player.root.locator(".vt-holder").first.tap()
    expect(status(player)).to_contain_text("Not twins!")

    player.root.locator(".vt-rival").first.tap()
    player.root.locator(".vt-over").tap(position={"x": 400, "y": 40})
    expect(player.root.locator(".vt-sheet")).to_have_count(0)

    player.press("pause")
    player.press("settings")
    big = player.root.locator(".vt-main")
    expect(big).to_have_attribute("data-move", "resume")
    for _ in range(2):
        player.root.locator("[data-choice=more-bots]").tap()
    expect(big).to_have_attribute("data-move", "join")
    player.root.locator("[data-choice=first-2]").tap()
    player.press("join")
    expect(player.root.locator(".vt-rival .vt-ship")).to_be_visible()
    names = player.root.locator(".vt-rival .vt-name b")
    assert names.evaluate_all("all => all.map((el) => el.scrollWidth > el.clientWidth)") == [False] * 5


def test_what_was_meant_for_one_screen_does_not_act_on_the_next(lab):
    nb, player = open_table(lab, "seed=7, players=['Ada', 'Leo']", "keyboard")
    keys, mouse = nb.page.keyboard, nb.page.mouse
    # The waits are held or ended by hand, so that the machine's speed plays no part.
    nb.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            return animate.call(this, frames, timing?.id ? {...timing, duration: 1e7} : timing);
        };
    }""")

    def still_covered():
        return nb.evaluate("table._screen.state()['own']['covered']")

    player.control("join").focus()
    keys.down("Enter")
    expect(player.control("go")).to_be_focused()
    player.settle()
    keys.down("Enter")  # still held
    keys.up("Enter")
    assert still_covered()

    player.press("go")
    expect(player.root.locator("[data-card]").first).to_be_focused()
    player.settle()
    nb.execute("table._screen._sand = 0")
    expect(status(player)).to_contain_text("Leo, take the screen")
    go = player.control("go").bounding_box()
    for key in ("Space", "Enter", "g"):
        keys.press(key)
    mouse.click(go["x"] + 20, go["y"] + 20)
    assert still_covered()

    player.play_to_the_end()
    for key in ("Space", "Enter"):
        keys.press(key)
    assert nb.evaluate("table.game.phase") == "over"
    player.press("again")
    player.control("go").wait_for()


def test_alone_against_the_clock_the_line_names_no_button_that_is_not_there(lab):
    _, player = open_table(lab, "seed=7, players=1")
    player.start()
    player.press("stop")
    expect(status(player)).to_contain_text("here comes another pack")


def test_at_a_classic_table_a_wrong_row_boards_and_is_found_at_the_check(lab):
    nb, player = open_table(lab, "seed=7, assisted=False, players=1")
    player.start()
    player.board(*strangers(player))
    player.press("take_down")
    expect(player.root.locator("[data-card]")).to_have_count(18)
    for _ in range(3):
        one_of_each_family = {label: card for card, label in player.look()["pack"]}
        player.board(*list(one_of_each_family.values())[:3])
    player.press("claim")
    expect(player.root.locator("[data-sheet=check] figure[data-good=false]")).to_have_count(3)
    expect(player.root.locator("[data-sheet=check]")).to_have_count(0, timeout=60_000)
    expect(player.root.locator("[data-card]")).to_have_count(18)
    assert nb.evaluate("table.game.winner") is None


def test_a_child_sets_up_a_shared_screen_without_code_and_names_stay_text(lab):
    nb, player = open_table(lab, "")
    choice = lambda name: player.root.locator(f"[data-choice={name}]").click()  # noqa: E731
    for name in ("more-people", "deck-junior", "clock-untimed", "first-1", "language-it"):
        choice(name)
    player.root.get_by_text("Altre scelte").click()
    player.root.get_by_label("Giocatore 2").fill("<img src=x> {name} $&")
    player.root.get_by_label("Numero della partita").fill("4")
    player.press("join")
    expect(status(player)).to_contain_text("<img src=x> {name} $&, prendi lo schermo")
    assert nb.evaluate("[len(table.deck), len(table.game.players), table.game.leader]") == [54, 4, 1]
    player.press("go")
    player.press("stop")
    expect(status(player)).to_contain_text("Giocatore 1, prendi")
    expect(player.root.locator("[data-card], img[src=x]")).to_have_count(0)
    player.play_to_the_end()
    assert nb.evaluate("len(table.hands)") == 2
    expect(player.root.locator("[data-sheet=ending] [data-code]")).to_have_count(2)


def test_a_game_is_saved_and_resumed_from_the_page(lab, tmp_path):
    nb, player = open_table(lab)
    player.start()
    player.board(*player.best_set())
    before = player.look()
    player.press("pause")
    expect(player.root.locator("[data-card]:visible")).to_have_count(0)
    with nb.page.expect_download() as download:
        player.press("save")
    download.value.save_as(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["version"] == 1
    (tmp_path / "cut.json").write_bytes((tmp_path / "game.json").read_bytes()[:2000])

    nb.run(0, source="table = Table(seed=1)\ntable")
    picker = player.root.locator("input[type=file]")
    picker.set_input_files(tmp_path / "cut.json")
    expect(player.root.locator(".vk-bad")).to_contain_text("damaged or cut short")
    picker.set_input_files(tmp_path / "game.json")
    player.press("resume")
    expect(player.root.locator("[data-card]")).to_have_count(len(before["pack"]))
    assert (player.look()["pack"], player.look()["rows"]) == (before["pack"], before["rows"])


PLAYED = "table._screen.referee.played"


def test_bots_play_by_the_pages_clock_and_a_busy_kernel_pauses_them(lab):
    wait = "import os, time\nbefore = " + PLAYED + "\nwhile not os.path.exists('enough'): time.sleep(0.05)\n"
    nb, player = open_table(lab, "seed=7, level='hard', first_leader=1", more=["pass"], size=(1366, 1400))
    player.press("join")
    player.root.locator("[data-card]").first.wait_for()
    player.root.locator(".vt-rival .vt-card").first.wait_for()
    if nb.evaluate("tuple(map(int, __import__('jupyterlab').__version__.split('.')[:2])) < (4, 7)"):
        pytest.skip("this JupyterLab answers widgets on another thread, so the game goes on")
    nb.run(1, source=wait, wait=False)
    expect(player.root.locator(".vt-banner")).to_contain_text("Python is busy")
    nb.page.wait_for_timeout(2000)
    (nb.folder / "enough").touch()
    assert nb.evaluate(f"{PLAYED} - before") <= 1.5
    expect(player.root.locator(".vt-banner")).to_be_hidden()
    nb.wait_for(f"{PLAYED} - before > 2")


def test_twenty_reruns_leave_no_clock_running_and_no_widget_behind(lab):
    nb, player = open_table(lab)
    nb.execute("import ipywidgets, threading, asyncio; tables = []")
    count = "[len(ipywidgets.widgets.widget._instances), threading.active_count(), len(asyncio.all_tasks())]"
    player.start()
    before = nb.evaluate(count)
    for _ in range(20):
        nb.execute("tables.append(table)")
        nb.run(0)
        player.start()
    assert all(now <= then for now, then in zip(nb.evaluate(count), before, strict=True))
    clocks = "[t._screen.referee.played for t in tables]"
    stopped = nb.evaluate(clocks)
    nb.wait_for(f"{PLAYED} > 2")
    assert nb.evaluate(clocks) == stopped


def test_a_reload_finds_the_game_and_a_table_whose_kernel_has_gone_says_so(lab):
    nb, player = open_table(lab, "seed=7, timed=False")
    player.start()
    player.board(*player.best_set())
    before = player.look()
    nb.save()
    nb.reload()
    player.root.locator("[data-card]").first.wait_for()
    assert player.look() == before

    nb.restart_kernel()
    expect(player.root.locator(".vt-banner")).to_contain_text("Wake it up")
    nb.reload()
    expect(nb.output(0).locator(".vk-gone")).to_be_visible()
    expect(nb.output(0).get_by_text("model not found")).to_be_hidden()
    nb.take_errors()
    nb.run(0)
    player.start()


def test_an_unfinished_game_is_offered_after_a_reload_with_nothing_saved_and_after_a_restart(lab):
    nb, player = open_table(
        lab, "timed=False, players=2", more=["Table(timed=False, players=2)"], size=(768, 1024)
    )
    player.start()
    assert player.root.locator(".vt-pack").evaluate("el => el.scrollHeight <= el.clientHeight")
    assert_in_sight(nb, player.root.locator("[data-card], [data-row], .vt-actions"))
    player.board(*player.best_set())
    before, hands = player.look(), nb.evaluate("table.hands")
    for mishap in (nb.reload, nb.restart_kernel):
        mishap()
        nb.run_all()
        expect(player.root.locator(".vt-main")).to_have_attribute("data-move", "resume")
        expect(nb.output(1).locator(".vt-main")).to_have_attribute("data-move", "join")
        assert nb.evaluate("[table.game.phase, table.hands]") == ["waiting", hands]
        player.press("resume")
        expect(player.root.locator("[data-card]")).to_have_count(len(before["pack"]))
        assert player.look() == before

    nb.page.set_viewport_size({"width": 520, "height": 740})  # which leaves the table what a phone has
    expect(player.root.locator(".vt-rival .vt-stack")).to_be_hidden()
    player.root.evaluate("root => root.scrollIntoView()")
    assert_in_sight(nb, player.root.locator(".vt-pack, [data-row], .vt-actions"))


def test_an_error_in_a_bots_strategy_is_shown_at_the_table(lab):
    faulty = "Bot('hard', strategy=lambda pairs, triplets, hand: 1 / (36 - hand))"
    _, player = open_table(lab, f"seed=7, timed=False, players=['Ada', {faulty}]")
    player.start()
    player.press("stop")
    expect(status(player)).to_contain_text("ZeroDivisionError")
