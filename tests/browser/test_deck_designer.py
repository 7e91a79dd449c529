"""The Deck designer in a notebook, with a table inside it."""

from playwright.sync_api import expect

from harness.player import Player

PATIENCE = 60_000


def test_a_deck_that_hits_the_target_is_played_inside_the_designer(lab):
    source = 'x = DeckDesigner(Deck.build([5] * 4), challenge="die", seed=1)\nx'
    nb = lab.open(["from vichinghi_lab import Deck, DeckDesigner", ""], touch=True, size=(1366, 1500))
    nb.run(1, source=source)
    out = nb.output(1)

    def press(name):
        out.get_by_role("button", name=name, exact=True).tap()

    out.locator("[data-guess=field]").fill("1/5")
    press("Lock my guess")
    press("Families of 5: one more")
    expect(out.locator(".vk-good")).to_contain_text("Exactly 1/6", timeout=PATIENCE)
    expect(out.get_by_role("button", name="Play this deck")).to_be_disabled()
    press("Families of 3: one more")
    press("Play this deck")
    Player(out, by="touch").start()
    assert nb.evaluate("x.game_table.deck == x.deck and x.deck.sizes") == [3, 5, 5, 5, 5, 5]
    press("Lone cards: one more")
    expect(out).to_contain_text("still has the deck that it started with", timeout=PATIENCE)
    press("New game with this deck")
    nb.wait_for("len(x.game_table.deck) == 29")
    expect(out.locator("[data-move=join]")).to_have_count(1, timeout=PATIENCE)
    expect(out.locator(".vk-guest")).to_have_count(1)
