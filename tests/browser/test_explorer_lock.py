from playwright.sync_api import expect

from harness.explorers import OnPage


def test_a_guess_comes_first_and_outlives_the_kernel_and_the_page(lab):
    cells = [
        "from vichinghi_lab import HandLab, exact, plots\nHandLab(exact=True)",
        "plots.plot_twin_curves(exact.twins_curve([2, 2]))",
    ]
    nb = lab.open(cells, touch=True)
    hands = OnPage(nb, 0)
    expect(nb.output(1).get_by_alt_text("any twins from 3 cards")).to_be_visible()
    field = hands.root.locator("[data-guess=field]")
    field.press_sequentially("dd")
    field.press("Enter")
    expect(hands.root.locator(".vk-bad")).to_be_visible()
    expect(field).to_have_value("dd")
    assert "29.7" not in nb.page.content()

    slider = hands.slider("Slide to make your guess")
    box = slider.bounding_box()
    slider.tap(position={"x": box["width"] - 2, "y": box["height"] / 2})
    expect(field).to_have_value("100%")
    hands.button("Lock my guess").tap()
    told = "Your guess: 100%. The answer: 29.7%. Surprise: it is much lower! Can you see why?"
    expect(hands.remarks).to_have_text(told)

    light = hands.plot.get_attribute("src")
    nb.set_theme("dark")
    expect(hands.plot).not_to_have_attribute("src", light)

    nb.restart_kernel()
    nb.reload()
    nb.run_all()
    expect(hands.remarks).to_have_text(told)
    hands.button("Guess again").tap()
    expect(field).to_be_visible()
    expect(hands.root.locator(".vk-tile")).to_have_count(0)
    assert "29.7" not in nb.page.content()
