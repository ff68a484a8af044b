"""A person at a real Firefox. Playwright drives only its own patched build, so this goes through Selenium."""

import asyncio
import contextlib

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.processes import free_port, program

PATIENCE = 30
_FIND = "return document.querySelector('lucie-race')?.shadowRoot?.querySelector(arguments[0])"
_MOVING = "return arguments[0].getRootNode().getAnimations().some((one) => one.transitionProperty)"
# A screen that has only just appeared takes no tap, and Selenium then refuses to click.
_NOT_YET = [ElementClickInterceptedException, StaleElementReferenceException]


class FirefoxVisitor:
    """One tab. Its methods block, so a test that serves anything itself calls them in a thread."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, _NOT_YET)
        return wait.until(lambda _: condition(), f"Waited for {what}")

    def find(self, selector):
        return self.driver.execute_script(_FIND, selector)

    def see(self, selector, words=""):
        """The element, once it is on screen with these words in it."""

        def shown():
            found = self.find(selector)
            return found and found.is_displayed() and words in found.get_property("textContent") and found

        return self.until(shown, f"{selector} with {words!r}")

    def tap(self, selector):
        self.until(lambda: self.at_rest(selector).click() or True, f"{selector} to take a tap")

    def at_rest(self, selector):
        target = self.see(selector)
        self.until(lambda: not self.driver.execute_script(_MOVING, target), "the cards to land")
        return target

    def press(self, action):
        self.tap(f"[data-action={action}]:not([hidden])")

    def join(self, url, name):
        self.driver.get(url)
        self.see("input").send_keys(name)
        self.press("join")
        self.see(".lobby")

    def drag(self, card, target):
        cards = [self.at_rest(f"[data-card='{each}']") for each in (card, target)]
        self.until(lambda: cards[0].value_of_css_property("pointer-events") != "none", "the table")
        webdriver.ActionChains(self.driver, duration=50).drag_and_drop(*cards).perform()

    def play(self, *moves):
        """Tap out moves in a race where cards go home by themselves."""
        for move in moves:
            kind, _, card = move.partition(" ")
            if kind == "redeal":
                before = self.see("[data-action=redeal]").text
                self.press("redeal")
                self.until(lambda before=before: self.see("[data-action=redeal]").text != before, "a redeal")
            elif kind == "merci":
                self.press("merci")
                self.tap(f"[data-card='{card}']")
                self.press("confirm")
            elif kind == "build":
                self.tap(f"[data-card='{card}']")


@contextlib.asynccontextmanager
async def open_firefox():
    """With both programs named, Selenium never runs its manager, which downloads and reports usage."""
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox", "firefox-esr")
    for service in ("datareporting.policy.dataSubmissionEnabled", "toolkit.telemetry.enabled"):
        options.set_preference(service, False)
    service = webdriver.FirefoxService(program("geckodriver"), port=free_port())
    driver = await asyncio.to_thread(webdriver.Firefox, options, service)
    try:
        yield FirefoxVisitor(driver)
    finally:
        await asyncio.to_thread(driver.quit)
