"""An explorer in a page, handled as a learner handles it."""


class OnPage:
    def __init__(self, notebook, cell):
        self.root = notebook.output(cell)
        self.numbers = self.root.locator(".vk-tile b")
        self.remarks = self.root.locator(".vk-verdict")

    def guess(self, typed):
        self.root.locator("[data-guess=field]").fill(typed)
        self.root.locator("[data-guess=lock]").click()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)
