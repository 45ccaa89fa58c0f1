"""A student at the page, in headless Chromium."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

# This list replaces Playwright's, so it repeats what matters of that.
FEATURES_OFF = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),  # an address bar costs each window a second
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch"),
]
# Chromium looks up no name and calls nobody of its own accord.
FLAGS = [
    f"--disable-features={','.join(FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@asynccontextmanager
async def chromium():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser


@asynccontextmanager
async def visiting(browser, url, **device):
    """Fails if a script throws, the page breaks its own policy, or it asks another server."""
    faults = []
    async with await browser.new_context(reduced_motion="reduce", **device) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda c: "Security Policy" in c.text and faults.append(c.text))
        context.on("request", lambda r: r.url.startswith((url, "blob:")) or faults.append(r.url))
        page = await context.new_page()
        await page.goto(url)
        yield Visitor(page)
    assert not faults


class Visitor:
    def __init__(self, page):
        self.page = page
        self.box = page.locator("#message")
        self.replies = page.locator(".tutor")
        self.threads = page.locator("#earlier .row")
        self.notice = page.locator("#notice")
        self.agrees = True  # when the page asks whether they are sure
        page.on("dialog", lambda dialog: dialog.accept() if self.agrees else dialog.dismiss())

    async def in_another_tab(self):
        page = await self.page.context.new_page()
        await page.goto(self.page.url)
        return Visitor(page)

    async def starts(self, text):
        """Gives the new thread's id."""
        async with self.page.expect_response("**/api/threads") as opening:
            await self.says(text)
        return (await (await opening.value).json())["thread_id"]

    async def stored(self):
        return await self.page.evaluate("({...localStorage})")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def sends(self, text):
        await self.box.fill(text)
        await self.box.press("Enter")

    async def says(self, text):
        return await self.reply_to(self.sends(text))

    async def taps(self, label):
        return await self.reply_to(self.button(label).click())

    async def reply_to(self, act):
        await expect(self.box).to_be_visible()
        count = await self.replies.count()
        await act
        await expect(self.replies).to_have_count(count + 1)
        return self.replies.last
