"""`serve --host`, on loopback addresses."""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import pytest
import zxingcpp
from playwright.sync_api import expect
from test_server_process import SLOW

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def served():
    """The link, and the lines of its QR code."""
    flags = ["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    command = [sys.executable, "-m", "hedgerow", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        link = re.findall(r"http://\S+", server.stderr.readline())[0]
        first = server.stderr.readline().rstrip("\n")
        yield link, [first, *(server.stderr.readline().rstrip("\n") for _ in first[2::2])]
        server.terminate()


def test_the_qr_code_has_the_link(served):
    link, lines = served
    halves = [[letter in lit for letter in line] for line in lines for lit in ("█▀", "█▄")]
    picture = np.pad(np.kron(halves, np.full((6, 6), 255)), 24, constant_values=255)
    assert zxingcpp.read_barcode(picture.astype(np.uint8)).text == link


@pytest.mark.parametrize("path", ["", "main.js", "api/stats", "api/options", "openapi.json"])
def test_nothing_is_served_without_the_key(served, path):
    address, key = served[0].split("?")
    statuses = [
        httpx.get(f"{address}{path}?{query}", trust_env=False).status_code
        for query in ("", "key=", "key=é", key[:-1], key)
    ]
    assert statuses == [403] * 4 + [200]


def test_the_page_works_from_the_link(served, visit):
    page = visit("&text=Jo", at=served[0])
    expect(page.locator("#status")).to_contain_text("dead ends")
    assert served[0].split("?")[1] in page.url  # so that a copied link admits a neighbour


def test_a_flood_of_long_work_does_not_block_a_new_maze(served):
    address, key = served[0].split("?")
    with ThreadPoolExecutor(20) as pool, httpx.Client(trust_env=False, timeout=3) as client:
        slow = [pool.submit(client.get, f"{address}{SLOW}&{key}") for _ in range(20)]
        time.sleep(0.3)
        assert client.get(f"{address}api/scene?width=30&height=20&{key}").is_success
        assert not any(one.done() for one in slow)


def test_a_host_that_is_not_this_computer_s(run):
    assert "not an address" in run("serve", "--host", "::zz", "--port", 0, status=2).stderr
