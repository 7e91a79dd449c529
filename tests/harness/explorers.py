"""An explorer in a page, handled as a learner handles it."""

from playwright.sync_api import expect


class OnPage:
    def __init__(self, notebook, cell):
        self.page = notebook.page
        self.root = notebook.output(cell)
        self.plot = self.root.locator(".vk-pane img:visible")
        self.numbers = self.root.locator(".vk-tile b")
        self.remarks = self.root.locator(".vk-verdict")

    def guess(self, typed):
        self.root.locator("[data-guess=field]").fill(typed)
        self.root.locator("[data-guess=lock]").click()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def says(self, pattern):
        """Wait until the plot's text alternative matches."""
        expect(self.plot).to_have_attribute("alt", pattern)

    def drag_by_touch(self, points):
        session = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        # A finger that leaves at speed starts a fling, and Chromium spends the next tap on stopping it.
        self.page.wait_for_timeout(300)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def slide_by_touch(self, name, share, steps=8):
        """Drag a slider's handle to that share of its track."""
        handle = self.slider(name)
        handle.scroll_into_view_if_needed()
        knob = handle.bounding_box()
        track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
        start, end = knob["x"] + knob["width"] / 2, track["x"] + share * track["width"]
        y = knob["y"] + knob["height"] / 2
        self.drag_by_touch([(start + (end - start) * step / steps, y) for step in range(steps + 1)])
