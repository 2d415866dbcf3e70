import io
import re
import shlex
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import httpx
import matplotlib
import pytest
from openapi_spec_validator import validate
from PIL import Image

import hedgerow


@pytest.fixture(scope="module")
def api(address):
    with httpx.Client(base_url=f"{address}api", timeout=30, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    "extension, format", [("svg", "svg"), ("png", "png"), ("json", "json"), ("txt", "box")]
)
def test_files_are_the_library_s(api, extension, format):
    options = {
        "width": 9,
        "height": 4,
        "algorithm": "growing-tree",
        "pick": "newest:9,random:1",
        "seed": 0,
    }
    reply, maze = api.get(f"maze.{extension}", params=options), hedgerow.generate(**options)
    assert (reply.content, reply.headers["x-maze-recipe"]) == (maze.render(format), maze.recipe)


def test_recipes_stats_and_zips(api):
    maze = hedgerow.generate(5, seed=1, endpoints="corners")
    assert api.get("stats", params={"recipe": maze.recipe}).json() == asdict(maze.stats())
    archive = zipfile.ZipFile(io.BytesIO(api.get("maze.zip?format=tmx").content))
    assert archive.namelist() == ["maze.tmx", "maze-tiles.png"]


@pytest.mark.parametrize(
    "query, option, message",
    [
        ("width=0", "width", "whole number"),
        ("width=1001", "width", "limit is 1,000,000"),
        ("width=3&width=4", "width", "twice"),
        ("algorithm=dfs", "algorithm", "one of"),
        ("loops=nan", "loops", "from 0 to 1"),
        ("size=9", "size", "not an option"),
        ("format=png", "format", "maze.png"),
        ("mask=picture.png", "mask", "code from POST"),
        ("text=A&font=font.ttf", "font", "an uploaded file"),
        ("start_icon=picture.png", "start_icon", "one emoji, or an uploaded file"),
        ("finish_icon=upload-0", "finish_icon", "choose it again"),
        ("recipe=3x3_prim_seed-1_mask-picture.png", "recipe", "unknown"),
        ("maze=AAAA", "maze", "damaged"),
    ],
)
def test_bad_parameters(api, query, option, message):
    reply = api.get(f"maze.svg?{query}")
    assert (reply.status_code, reply.json()["option"]) == (400, option)
    assert message in reply.json()["detail"]


def test_no_parameter_of_a_book_names_a_file(api):
    Image.new("L", (9, 9)).save(path := Path("real.png").resolve())
    for name in ("font", "names", "mask", "reveal_mask", "start_icon", "finish_icon"):
        refusal = api.get("book", params={name: str(path), "count": 1}).json()
        assert refusal["option"] == name and re.search("uploaded file|a code", refusal["detail"])


def test_an_uploaded_icon_and_font(api):
    Image.new("RGB", (9, 9), "red").save("red.png")
    font = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf")
    icon, face = (
        api.post("upload", content=p.read_bytes()).json() for p in (Path("red.png"), font)
    )
    query = {"text": "Jo", "seed": 1, "font": face["token"], "start_icon": icon["token"]}
    maze = hedgerow.generate(text="Jo", seed=1, font=font)
    assert api.get("maze.svg", params=query).content == maze.render("svg", start_icon="red.png")


def test_an_unknown_route(api):
    assert api.get("maze.foo").json() == {"detail": "Not Found"}


def test_limits(api):
    assert api.get("maze.png?width=500&cell_size=2").status_code == 200
    assert "too many pixels" in api.get("maze.png?width=500&cell_size=20").text
    assert "too many cells" in api.get("film?width=201").text
    assert (
        "2,000,000 steps"
        in api.get("film?width=4000&height=10&algorithm=aldous-broder&seed=1").text
    )
    assert "1 to 1,000" in api.get("book?count=1001").text
    assert api.post("read", content=bytes(50_000_001)).status_code == 413
    assert api.post("mask", content=iter([bytes(10**6)] * 51)).status_code == 413
    assert api.get("maze.svg", headers={"host": "elsewhere.invalid"}).status_code == 400


@pytest.mark.thorough
def test_a_slow_request_does_not_stall_the_others(api):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(api.get, "book?count=1000&level=expert", timeout=3)
        assert all(api.get("maze.txt").is_success for _ in range(10))
        assert not slow.done()
        assert isinstance(slow.exception(), httpx.TimeoutException)


def test_uploads_come_back_as_parameters(api):
    picture = io.BytesIO()
    Image.radial_gradient("L").save(picture, "PNG")
    query = api.post("mask", content=picture.getvalue()).json() | {"width": 15, "seed": 1}
    maze = hedgerow.generate(15, mask=Image.radial_gradient("L"), seed=1)
    assert api.get("maze.json", params=query).content == maze.render("json")
    maze = maze.with_endpoints(start=(7, 7))
    for body in (maze.render("ascii"), maze.render("png"), maze.recipe):
        query = api.post("read", content=body).json()
        assert hedgerow.load(io.BytesIO(api.get("maze.json", params=query).content)) == maze


@pytest.mark.parametrize(
    "query",
    [
        {"width": 9, "height": 5, "seed": 1, "hunt_chance": 0.2, "start": "1,1", "shade": "true"},
        {"height": 30, "seed": 1, "text": "-it's $A", "solution": "true"},
        {"recipe": "5x5_prim_seed-1", "endpoints": "corners"},
    ],
)
def test_the_offered_command_and_python_give_the_same_picture(api, run, query):
    scene, expected = (
        api.get("scene", params=query).json(),
        api.get("maze.svg", params=query).content,
    )
    run(*shlex.split(scene["command"])[1:])
    assert Path("maze.svg").read_bytes() == expected
    Path("maze.svg").unlink()
    exec(scene["python"], {})
    assert Path("maze.svg").read_bytes() == expected


@pytest.mark.thorough
def test_openapi(api, address):
    validate(document := api.get(f"{address}openapi.json").json())
    paths = document["paths"]
    parameters = {one["name"]: one["schema"] for one in paths["/api/maze.svg"]["get"]["parameters"]}
    assert "wilson" in parameters["algorithm"]["enum"] and "font" in parameters
    assert parameters["format"]["enum"] == ["svg", "plotter", "laser"]
