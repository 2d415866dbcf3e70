"""The server among other sites, and when it, a worker or a client dies."""

import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

pytestmark = pytest.mark.thorough
SLOW = "api/stats?width=30000&height=33&algorithm=aldous-broder&difficulty=hard"


@pytest.fixture
def server():
    command = [sys.executable, "-m", "hedgerow", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        process.address = re.findall(r"http://\S+", process.stderr.readline())[0]
        get(process.address).raise_for_status()
        process.workers = psutil.Process(process.pid).children()
        yield process
        process.terminate()
        for worker in filter(is_alive, process.workers):
            worker.kill()
        assert "Traceback" not in process.stderr.read()


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False, timeout=30)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def until(condition):
    for _ in range(200):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


def busy_worker(server):
    return until(lambda: next((w for w in server.workers if w.cpu_percent(0.2) > 20), None))


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
        ({"Referer": "http://elsewhere.invalid/page"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "none"}, 200),
        ({}, 200),
    ],
)
def test_only_its_own_page_and_programs_set_it_to_work(address, headers, status):
    assert get(f"{address}api/book?count=1", **headers).status_code == status
    assert get(f"{address}?width=5", **headers).status_code == 200


def test_its_own_page_in_an_older_browser(address):
    assert get(f"{address}api/stats", Origin=address.rstrip("/")).is_success


def test_a_killed_worker_gives_a_reason(server):
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(get, server.address + SLOW)
        busy_worker(server).kill()
    assert reply.result().status_code == 503 and "try again" in reply.result().json()["detail"]
    assert get(f"{server.address}api/stats").is_success


def test_a_busy_worker_ends_with_the_server(server):
    with ThreadPoolExecutor() as pool:
        pool.submit(get, server.address + SLOW)
        busy_worker(server)
        server.kill()
        server.wait()
    until(lambda: not any(map(is_alive, server.workers)))


def test_an_abandoned_upload_logs_nothing(server):
    with socket.create_connection(("127.0.0.1", httpx.URL(server.address).port)) as connection:
        connection.sendall(
            b"POST /api/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n#"
        )
    assert get(f"{server.address}api/stats").is_success
