"""From a bare install, each download works, or is marked with a command that makes it work."""

import json
import re
import subprocess
import sys
import urllib.request

command = [sys.executable, "-m", "hedgerow", "serve", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
    address = re.findall(r"http://\S+", server.stderr.readline())[0]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    try:
        formats = json.load(fetch(f"{address}api/options"))["formats"]
        marked = [name for name in formats if formats[name]["install"]]
        assert marked == ["laser", "dxf", "stl", "3mf"], marked
        for name, format in formats.items():
            if format["install"]:
                subprocess.run(f"{format['install']} --quiet", shell=True, check=True)
            assert fetch(f"{address}api/maze.{format['extension']}?width=4&format={name}").read()
    finally:
        server.terminate()
