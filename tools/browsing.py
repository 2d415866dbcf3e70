"""A real server and real browsers, for the tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

WEBKIT_PROGRAMS = ("WebKitWebDriver", "Xvfb")
# The headless shell opens a page in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")


def find_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in _QUIET]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


@contextmanager
def firefox() -> Iterator[Browser]:
    """The system's own, over WebDriver BiDi."""
    with sync_playwright() as playwright:
        path = shutil.which("firefox") or shutil.which("firefox-esr")
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)


@contextmanager
def webkit() -> Iterator[WebKitGTK]:
    """The system's WebKitGTK, which has Safari's engine, over WebDriver."""
    with _unseen_screen() as display:
        no_gpu = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | no_gpu)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _unseen_screen() -> Iterator[str]:
    """The name of a new X display, as WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        assert screen.stdout
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def serving(*flags: str) -> Iterator[str]:
    """The address of `hedgerow serve` on a free port."""
    command = [sys.executable, "-m", "hedgerow", "serve", "--port", "0", "--no-browser", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            yield re.findall(r"http://\S+", server.stderr.readline())[0]
        finally:
            server.terminate()
            sys.stderr.write(server.communicate()[1])


def open_page(page: Page, address: str) -> None:
    page.goto(address)
    settle(page)


def settle(page: Page) -> None:
    page.wait_for_selector("#stage[aria-busy=false]")
