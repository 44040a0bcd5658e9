"""One way to use a page, in Chromium and in Firefox."""

import sys
import time
from base64 import b64decode
from io import BytesIO


class Tab:
    """What the two drivers share."""

    def __init__(self, folder):
        self.folder = folder

    def open(self, page, size, address=""):
        """In a frame, which gives the page an exact size."""
        frame = f'<iframe src="{page.name}{address}" width={size[0]} height={size[1]}></iframe>'
        (self.folder / "frame.html").write_text(frame, "utf-8")
        self.visit((self.folder / "frame.html").as_uri())
        self.enter_frame()

    def until(self, expression):
        deadline = time.monotonic() + 120
        while not self.run(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.05)

    def choose(self, name, value):
        self.run(
            f"(field => {{ field.value = {value!r}; "
            "field.dispatchEvent(new Event('input', {bubbles: true})) })"
            f"(document.forms[0].elements[{name!r}])"
        )

    def copied_by(self, button):
        """What a click puts on the clipboard, as a user gets it in another field."""
        self.click(button)
        # The write is asynchronous, and until it ends the clipboard holds an earlier text.
        self.until(f"document.querySelector({button!r}).textContent === 'Copied'")
        self.run("document.body.prepend(document.createElement('textarea'))")
        self.press_paste("textarea")
        self.until("document.querySelector('textarea').value")
        return self.run("document.querySelector('textarea').value")

    def printed(self):
        """The text of each page that the browser prints."""
        from pypdf import PdfReader

        return [
            " ".join(page.extract_text().split()) for page in PdfReader(BytesIO(self.pdf())).pages
        ]


class ChromiumTab(Tab):
    def visit(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)
        self.run = self.page.evaluate

    def enter_frame(self):
        self.run = self.page.frames[1].evaluate

    def click(self, selector):
        self.page.locator(selector).first.click()

    def press_paste(self, selector):
        self.page.press(selector, "ControlOrMeta+V")

    def pdf(self):
        return self.page.pdf()


class FirefoxTab(Tab):
    def visit(self, address):
        self.driver.switch_to_frame()
        self.driver.navigate("about:blank")
        self.driver.navigate(address)

    def enter_frame(self):
        self.driver.switch_to_frame(0)

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press_paste(self, selector):
        from marionette_driver.keys import Keys

        modifier = Keys.META if sys.platform == "darwin" else Keys.CONTROL
        self.driver.find_element("css selector", selector).send_keys(modifier, "v")

    def pdf(self):
        # The client has no method for this command of the protocol.
        return b64decode(self.driver._send_message("WebDriver:Print", {}, key="value"))
