from io import BytesIO

import nbformat
import numpy as np
import pypdfium2
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from playwright.sync_api import expect

from harness.activities import show
from vichinghi_lab import Deck, art
from vichinghi_lab.activities.printer import Printer
from vichinghi_lab.engine import Face, Outfit, Viking
from vichinghi_lab.materials import make
from vichinghi_lab.materials.press import Press
from vichinghi_lab.plots.viking import draw_viking


def test_svg_matplotlib_and_pdf_draw_the_same_viking(browser):
    def rgb(image):
        return np.asarray(image.convert("RGB").resize((100, 125), Image.Resampling.BOX)).astype(int)

    with browser.new_page(viewport={"width": 400, "height": 500}) as page:
        for n in range(6):
            viking = Viking(0, Face(*[n % 3] * 4), Outfit(*[n] * 6))
            page.set_content(f'<body style="margin:0;overflow:hidden">{art.card_svg(viking, width=400)}')
            svg = rgb(Image.open(BytesIO(page.screenshot())))

            figure = Figure((4, 5), dpi=100)
            draw_viking(figure.add_axes((0, 0, 1, 1)), viking, 0.5, 0.5, 1).set_axis_off()
            FigureCanvasAgg(figure).draw()
            plot = rgb(Image.fromarray(np.asarray(figure.canvas.buffer_rgba())))

            press = Press("en")
            canvas = press.canvas("")
            canvas.setPageSize((400, 500))
            press.draw(canvas, art.drawing(viking), 0, 500, 4)
            paper = rgb(pypdfium2.PdfDocument(canvas.getpdfdata())[0].render().to_pil())

            assert abs(svg - plot).max() < 50
            assert abs(svg - paper).max() < 50


def test_cards_show_with_their_words_in_an_untrusted_notebook(lab, tmp_path):
    hand = Deck.standard().deal(3, seed=1)
    bundle = art.mimebundle(hand)
    bundle["text/html"] += '<svg class="only-if-trusted"></svg>'
    cell = nbformat.v4.new_code_cell("hand", outputs=[nbformat.v4.new_output("display_data", bundle)])
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel}), tmp_path / "a.ipynb"
    )
    output = lab.open(tmp_path / "a.ipynb", run=False, theme="dark").output(0)
    for viking in hand:
        card = output.get_by_alt_text(art.describe(viking.face)).first
        expect(card).to_be_visible()
        assert card.evaluate("image => image.decode().then(() => image.width)") == 80
    expect(output.locator(".only-if-trusted")).to_have_count(0)


def downloads(output):
    links = output.locator("a[download]")
    links.first.wait_for()
    files = {}
    for link in links.all():
        with output.page.expect_download() as download:
            link.click()
        files[download.value.suggested_filename] = download.value.path().read_bytes()
    return files


def test_one_button_gives_the_game_and_then_a_lesson_to_download(lab):
    cell = "from vichinghi_lab import Deck, Printer\nPrinter(Deck.build([3, 2], seed=1), lang='it')"
    output = lab.open([cell]).output(0)
    button = output.get_by_role("button", name="Prepara i PDF")
    button.click()
    game = ["cards", "boards", "ship", "rules", "tally"]
    assert downloads(output) == make(game, deck=Deck.build([3, 2], seed=1), lang="it")

    output.get_by_role("button", name="Lezione 3").click()
    expect(output.locator("a[download]")).to_have_count(0)
    output.get_by_label("Versione").fill("3/B")
    button.click()
    expect(output.locator(".vk-bad")).to_contain_text("La versione è un numero intero")

    output.get_by_label("Versione").fill("12")
    output.get_by_label("Bianco e nero").check()
    button.click()
    lesson = make(["worksheet", "key"], lessons=3, seed=12, colour=False, lang="it")
    assert downloads(output) == {name.split("/")[-1]: pdf for name, pdf in lesson.items()}


def test_a_teacher_ticks_a_lesson_gives_points_and_downloads_the_test(browser):
    page = show(browser, Printer("it"), width=800)
    page.get_by_role("button", name="Una verifica").click()
    page.get_by_role("checkbox", name="Lezione 3").check()
    page.get_by_label("Punti dell’esercizio 3.T4").select_option(label="2,5 punti")
    expect(page.get_by_text("4 quesiti, 9,5 punti in tutto.")).to_be_visible()
    page.get_by_role("button", name="Prepara i PDF").click()
    test = make("test", lessons=3, exercises={"3.T4": 2.5}, lang="it")
    assert downloads(page.locator("body")) == {name.split("/")[-1]: pdf for name, pdf in test.items()}
    assert not page.problems
    page.context.close()
