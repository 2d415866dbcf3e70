"""The page in real Chromium. What is on screen is read from the canvas's pixels."""

import io
from itertools import pairwise
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlencode, urlsplit

import drawn
import numpy as np
import oracles
import pypdf
import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from filming import film_of
from PIL import Image
from playwright.sync_api import expect

import hedgerow
from hedgerow.algorithms import ALGORITHMS
from hedgerow.web.queries import GENERAL_OPTIONS
from tools.browsing import settle

pytestmark = pytest.mark.thorough
QUERY = "?width=8&height=6&seed=5"
MAZE = hedgerow.generate(8, 6, seed=5)
COLOURS = {"solution": (28, 126, 214), "start": (43, 147, 72), "finish": (224, 49, 49)}


def state(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def pixels(page):
    settle(page)
    return np.asarray(
        Image.open(io.BytesIO(page.locator("#maze").screenshot(caret="initial"))).convert("RGB")
    )


def shown_colours(page):
    picture = pixels(page)
    return {name for name, colour in COLOURS.items() if (picture == colour).all(axis=2).any()}


def tile_places(picture, maze):
    dark = picture.max(axis=2) < 60
    y, x = np.nonzero(dark)
    inset = np.ptp(x) / maze.width / 17
    rows = np.linspace(y.min() + inset, y.max() - inset, 2 * maze.height + 1).round().astype(int)
    return (
        dark,
        rows,
        np.linspace(x.min() + inset, x.max() - inset, 2 * maze.width + 1).round().astype(int),
    )


def assert_shows(page, maze):
    dark, rows, columns = tile_places(pixels(page), maze)
    assert np.array_equal(dark[np.ix_(rows, columns)], maze.to_array())


def screen_places(page, maze):
    _, rows, columns = tile_places(pixels(page), maze)
    box = page.locator("#maze").bounding_box()
    return lambda x, y: (box["x"] + int(columns[2 * x + 1]), box["y"] + int(rows[2 * y + 1]))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_default_view_is_a_plain_maze(visit):
    page = visit()
    assert state(page).keys() == {"width", "height", "seed"}
    assert_shows(page, hedgerow.generate(**state(page)))
    assert not shown_colours(page)
    seed = state(page)["seed"]
    press(page, "New maze")
    assert state(page)["seed"] != seed
    assert_shows(page, hedgerow.generate(**state(page)))


def test_switches_links_and_back(visit):
    page = visit(QUERY)
    page.get_by_role("switch", name="Start and finish").press("Space")
    assert shown_colours(page) == {"start", "finish"}
    page.get_by_role("switch", name="Solution").check()
    assert shown_colours(page) == {"start", "finish", "solution"}
    assert_shows(page, MAZE.with_endpoints())
    press(page, "Zoom in")
    page.wait_for_url("**zoom=*")
    inside = np.s_[9:-9, 9:-9]  # the focus ring
    assert np.array_equal(
        pixels(visit("?" + urlsplit(page.url).query))[inside], pixels(page)[inside]
    )
    page.go_back()
    assert shown_colours(page) == {"start", "finish"}
    page.get_by_role("switch", name="Start and finish").uncheck()
    assert_shows(page, MAZE)


def test_clicking_sets_own_endpoints(visit):
    page = visit(QUERY)
    place = screen_places(page, MAZE)
    page.mouse.click(*place(2, 3))
    page.mouse.click(*place(7, 1))
    page.wait_for_url("**start=2,3&finish=7,1")
    assert_shows(page, MAZE.with_endpoints(start=(2, 3), finish=(7, 1)))


def test_controls_come_from_the_registry(visit):
    page = visit(QUERY)
    assert page.get_by_label("Algorithm", exact=True).first.locator("option").count() == len(
        oracles.ALGORITHMS
    )
    page.get_by_label("Algorithm", exact=True).first.select_option("growing-tree")
    page.get_by_role("slider", name="Newest").fill("70")
    assert state(page)["pick"] == "newest:70,oldest:30"
    assert_shows(page, hedgerow.generate(**state(page)))


def test_a_refusal_stands_beside_its_control(visit):
    page = visit(QUERY)
    width = page.get_by_label("Width", exact=True)
    width.fill("0")
    expect(width).to_have_accessible_description(
        "Width must be a whole number from 1 to 1,000,000, not '0'"
    )
    width.fill("8")
    expect(width).to_have_attribute("aria-invalid", "false")


def test_a_late_reply_does_not_replace_a_newer_maze(visit):
    page, held = visit(QUERY), []
    page.route("**/scene?*seed=111", lambda route: held.append(route))
    for seed in ("111", "222"):
        page.get_by_role("textbox", name="Seed").fill(seed)
        page.wait_for_url(f"**seed={seed}")
    settle(page)
    held[0].continue_()
    page.wait_for_timeout(300)
    assert_shows(page, hedgerow.generate(8, 6, seed=222))


@pytest.mark.chromium
def test_download_copy_and_print(visit):
    page = visit(QUERY + "&solution=true", permissions=["clipboard-read", "clipboard-write"])
    press(page, "Download")
    page.get_by_label("Format").select_option("png")
    with page.expect_download() as download:
        press(page, "Save the file")
    assert Path(download.value.path()).read_bytes() == MAZE.render("png", solution=True)
    printed = pypdfium2.PdfDocument(page.pdf())
    dark, rows, columns = tile_places(np.asarray(printed[0].render().to_pil()), MAZE)
    assert len(printed) == 1 and not printed[0].get_textpage().get_text_range()
    assert np.array_equal(dark[np.ix_(rows, columns)], MAZE.with_endpoints().to_array())
    press(page, "Copy")
    press(page, "Copy the command")
    command = "hedgerow generate 8x6 --seed 5 -o maze.svg --solution"
    assert page.evaluate("navigator.clipboard.readText()") == command


@pytest.mark.chromium
def test_what_is_played_is_what_is_downloaded(visit):
    page = visit("?recipe=8x6_hunt-and-kill_seed-5&view=play&solution=true")
    press(page, "Download")
    with page.expect_download() as download:
        press(page, "Save the file")
    assert Path(download.value.path()).read_bytes() == MAZE.with_endpoints().render("svg")


def test_a_refusal_out_of_sight_is_shown_above_the_maze(visit):
    page = visit("?width=300&view=play", viewport={"width": 375, "height": 700})
    expect(page.locator("#notice")).to_contain_text("too many cells to watch or play")


def test_space_pauses_after_a_click(visit):
    page = visit(QUERY + "&view=watch")
    press(page, "Step forward")
    for label in ("Pause", "Run"):
        page.keyboard.press("Space")
        expect(page.locator("#run")).to_have_accessible_name(label)


def test_stepping_back_undoes_each_step(visit):
    page = visit(QUERY + "&view=watch&algorithm=wilson&step=20")
    inside = np.s_[9:-9, 9:-9]  # the focus ring
    frames = [pixels(page)[inside]]
    for _ in range(4):
        press(page, "Step forward")
        frames.append(pixels(page)[inside])
    assert state(page)["step"] == "24"
    assert not any(np.array_equal(*pair) for pair in pairwise(frames))
    for frame in frames[-2::-1]:
        page.keyboard.press("ArrowLeft")
        assert np.array_equal(pixels(page)[inside], frame)
    expect(page.locator("#steps [aria-current]")).to_have_count(1)


@pytest.mark.parametrize("algorithm", oracles.ALGORITHMS)
def test_an_animation_ends_on_the_same_maze(visit, algorithm):
    page = visit(
        f"{QUERY}&view=watch&algorithm={algorithm}&speed=800", reduced_motion="no-preference"
    )
    page.wait_for_url("**step=*")
    assert_shows(page, hedgerow.generate(8, 6, seed=5, algorithm=algorithm))


def test_the_end_has_the_doors_and_marks_of_make(visit):
    page = visit(f"{QUERY}&view=watch&start=2,0&finish=7,3&step=9999")
    assert shown_colours(page) == {"start", "finish"}
    assert_shows(page, MAZE.with_endpoints(start=(2, 0), finish=(7, 3)))
    expect(page.locator("#steps [aria-current]")).to_have_text("Finished.")
    press(page, "Step back")
    assert not shown_colours(page)


@pytest.mark.parametrize(
    "options, solver",
    [
        ({"scan": "columns"}, None),
        ({"algorithm": "growing-tree", "pick": "random"}, None),
        ({}, "tremaux"),
    ],
    ids=str,
)
def test_the_page_plays_the_library_s_frames(visit, options, solver):
    reel = film_of(hedgerow.generate(8, 6, seed=5, **options), solver)
    played = visit(QUERY).evaluate(
        """async (query) => {
            const { get } = await import("./api.js");
            const { Reel } = await import("./reel.js");
            const reel = new Reel(await get("film", query));
            const frames = [];
            for (let step = reel.last; step >= 0; step--) {
                reel.seek(step);
                frames.unshift(reel.frame().subarray(0, 4 * reel.size).join());
            }
            return frames;
        }""",
        {"width": 8, "height": 6, "seed": 5, **options} | ({"solver": solver} if solver else {}),
    )
    frames = reel.frames(range(reel.beats[-1] + 1))
    assert played == [",".join(map(str, frame.planes.flat)) for frame in frames]


@pytest.mark.chromium
def test_reduced_motion_waits_to_be_started(visit):
    page = visit(QUERY + "&view=watch")
    page.wait_for_timeout(400)
    expect(page.get_by_label("Timeline")).to_have_value("0")


def test_compare(visit):
    settings = "&view=compare&algorithm=growing-tree&vs_pick=random&start=0,0&finish=3,3&step=20"
    page = visit(QUERY + settings, viewport={"width": 1366, "height": 650})
    both = [
        hedgerow.generate(
            8, 6, seed=5, algorithm="growing-tree", pick=pick, start=(0, 0), finish=(3, 3)
        )
        for pick in ("oldest", "random")
    ]
    solutions = page.get_by_role("row", name="Solution").locator("td")
    expect(solutions).to_have_text([str(len(maze.solve()) - 1) for maze in both])
    expect(page.locator("figcaption strong")).to_have_text(
        ["Growing Tree (oldest)", "Growing Tree (random)"]
    )
    expect(page.locator("#comparison")).to_be_in_viewport(ratio=1)
    expect(page.locator(".legend").last).to_contain_text("from oldest to newest")
    expect(page.locator(".list span:last-of-type")).to_have_text(["21", "21"])


def test_two_solvers_race_in_an_opened_maze(visit):
    page = visit(QUERY)
    maze = hedgerow.generate(6, loops=0.5, seed=2, endpoints="corners")
    page.set_input_files(
        "#file", {"name": "a", "mimeType": "text/plain", "buffer": str(maze).encode()}
    )
    page.wait_for_url("**maze=*")
    press(page, "Compare")
    page.get_by_label("Raced against").select_option("wall-follower")
    visited = [str(maze.explore(solver).visited) for solver in ("breadth-first", "wall-follower")]
    expect(page.get_by_role("row", name="Cells visited").locator("td")).to_have_text(visited)
    press(page, "Go to the end")
    assert shown_colours(page) == set(COLOURS)


@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_playing_to_the_finish_with_keys(visit, grid):
    maze = hedgerow.generate(4, grid=grid, seed=3)
    page = visit(f"?width=4&grid={grid}&seed=3&view=play")
    press(page, "Hint")
    assert "solution" in shown_colours(page)
    keys = ["ArrowRight", "c", "ArrowDown", "z", "ArrowLeft", "q", "ArrowUp", "e"]
    for here, there in pairwise(oracles.centre(maze, place) for place in maze.solve().tolist()):
        expect(page.locator("#won")).to_be_hidden()
        across, down = np.subtract(there, here)
        page.keyboard.press(keys[round(np.arctan2(down, across) / (np.pi / 4))])
    expect(page.locator("#won")).to_contain_text(f"{len(maze.solve()) - 1} steps in 0:")


def test_playing_by_dragging_and_not_through_walls(visit):
    place, path = screen_places(visit(QUERY), MAZE), MAZE.solve().tolist()
    page = visit(QUERY + "&view=play")
    page.mouse.click(*place(*path[-1]))
    expect(page.locator("#won")).to_be_hidden()
    press(page, "Start over")
    page.mouse.move(*place(*path[0]))
    page.mouse.down()
    for cell in path:
        page.mouse.move(*place(*cell), steps=2)
    expect(page.locator("#won")).to_contain_text("That is the shortest way")


def test_a_dropped_file_and_a_mask_live_on_in_the_link(visit):
    page = visit(QUERY)
    other = hedgerow.generate(5, 4, seed=9, endpoints="corners")
    page.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "maze.txt"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        str(other),
    )
    page.wait_for_url("**maze=*")
    page.reload()
    assert_shows(page, other)
    press(page, "New maze")
    Image.radial_gradient("L").save("disc.png")
    page.get_by_label("Picture (its figure").set_input_files("disc.png")
    page.wait_for_url("**mask=*")
    page.reload()
    expect(page.locator("#status")).to_contain_text(
        f"{hedgerow.generate(mask='disc.png').cell_count:,} cells"
    )


@pytest.mark.chromium
def test_the_book_form(visit):
    page = visit("?view=book&book_count=4")
    page.get_by_label("Kind").select_option("worksheet")
    page.get_by_label("Title", exact=True).fill("<b>Třída</b>")
    with page.expect_download() as download:  # at once, with the title not yet sent
        press(page, "Download the PDF")
    sheets = pypdf.PdfReader(download.value.path()).pages
    assert len(sheets) == 4 and "<b>Třída</b>" in sheets[0].extract_text()
    settle(page)
    expect(page.locator("#samples img")).to_have_count(5)  # with the key
    page.evaluate("import('./book.js').then((book) => book.pagesReady())")
    printed = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    saved = pypdfium2.PdfDocument(download.value.path())
    assert len(printed) == 4  # and no key
    ours, theirs = (
        np.asarray(pdf[2].render().to_pil().resize((60, 85)), int) for pdf in (saved, printed)
    )
    assert np.abs(ours - theirs).mean() < 4 < np.abs(ours - 255).mean()


@pytest.mark.chromium
def test_names_are_pasted_from_a_list_or_a_spreadsheet(visit):
    page = visit("?view=book&book_layout=worksheet&book_grid=square")
    page.get_by_label("Names or words").fill("Class 3B\n1. Amy\n2\tTom Li\t3B\tboy\n\nWu, Bo\n007")
    names = ["Amy", "Tom Li", "Wu, Bo"]
    expect(page.locator("#book-names li")).to_have_text(names)
    expect(page.locator("#book-names")).to_contain_text("Lines left out: 1 (Class 3B), 6 (007)")
    with page.expect_download() as download:
        press(page, "Download the PDF")
    sheets = [sheet.extract_text() for sheet in pypdf.PdfReader(download.value.path()).pages]
    assert all(f"· {name}" in sheet for name, sheet in zip(names, sheets, strict=True))


def test_the_page_follows_the_browser_s_language_and_its_switch(visit):
    page = visit(QUERY + "&view=watch&step=9999", locale="cs-CZ")
    english = [*ALGORITHMS["hunt-and-kill"].steps[:2], "Finished", "New maze", "Width", "perfect"]
    for language in ("cs", "ka"):
        expect(page.locator("html")).to_have_attribute("lang", language)
        settle(page)
        assert not [text for text in english if text in page.locator("body").inner_text()]
        page.locator("#language").select_option("ka")
    page = visit("?width=0", locale="de-DE")
    expect(page.locator("#size-fields .error").first).to_contain_text("Breite: erwartet")
    page = visit("?width=0", locale="fr-CA")
    expect(page.locator("#size-fields .error").first).to_contain_text("« Largeur » doit être")


def test_icons_show_in_play(visit):
    page = visit(QUERY + "&view=play&finish_icon=🧀")
    page.get_by_text("Where to start and finish").click()
    Image.new("RGB", (9, 9), (200, 0, 200)).save("me.png")
    page.locator("#end-fields [type=file]").first.set_input_files("me.png")
    page.wait_for_url("**start_icon=upload*")
    assert (pixels(page) == (200, 0, 200)).all(axis=2).sum() > 2000


@pytest.mark.parametrize("scheme, width", [("light", 1200), ("dark", 375)])
def test_accessible_and_fits_the_screen(visit, scheme, width):
    page = visit(
        QUERY + "&book_count=2",
        color_scheme=scheme,
        viewport={"width": width, "height": 700},
        bypass_csp=True,
    )
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    for name in ("Book", "Watch", "Compare", "Play", "Make", "Download"):
        press(page, name)
        settle(page)
        found = Axe().run(page).response["violations"]
        assert not [
            (one["id"], one["nodes"][0]["html"])
            for one in found
            if one["impact"] in ("serious", "critical")
        ]
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_every_general_option_has_a_control_that_follows_what_it_needs(visit):
    page = visit("?text=Jo&islands=largest&rooms=1&seed=1")
    for summary in page.locator("#panel summary:visible").all():
        summary.click()
    for option in GENERAL_OPTIONS:
        if option.name != "invert" and option.control.section not in (None, "", "task"):
            expect(page.get_by_title(option.help, exact=True).first).to_be_visible()
    page.get_by_label("Words", exact=True).fill("")
    expect(page.get_by_label("Separate parts")).to_be_hidden()
    expect(page.locator("#status")).to_contain_text("dead ends")


def test_a_refusal_names_options_by_their_labels(visit):
    page = visit("?width=5&grid=polar&scan=columns")
    expect(page.locator("#algorithm-fields")).to_contain_text("use Hunt by: Rows")


def test_opening_a_recipe_clears_the_options_before(visit):
    page = visit("?width=5&seed=1&max_walk=3")
    page.set_input_files(
        "#file", {"name": "a", "mimeType": "text/plain", "buffer": b"4x4_prim_seed-1"}
    )
    page.wait_for_url("**algorithm=prim**")
    assert "max_walk" not in state(page)


def test_eight_keys_walk_the_octagons(visit):
    maze = hedgerow.generate(12, grid="octagon", algorithm="kruskal", seed=2)
    page = visit("?width=12&grid=octagon&algorithm=kruskal&seed=2&view=play")
    keys = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}
    keys |= {(-1, -1): "q", (1, -1): "e", (-1, 1): "z", (1, 1): "c"}
    for x, y in np.diff(maze.solve(), axis=0).tolist():
        for move in ((x, y), (-x, -y), (x, y)):  # a way that was taken before keeps its key
            page.keyboard.press(keys[move])
    expect(page.locator("#won")).to_be_visible()


@pytest.mark.parametrize("kind", [{"weave": 1}, {"wrap": "torus"}, {"floors": 2}], ids=str)
def test_playing_and_watching_the_new_kinds(visit, kind):
    maze = hedgerow.generate(6, seed=4, **kind)
    page = visit(f"?width=6&seed=4&view=play&{urlencode(kind)}")
    for across, down, *climb in np.diff(maze.solve(), axis=0).tolist():
        across, down = (np.sign(step) * (-1 if abs(step) > 2 else 1) for step in (across, down))
        keys = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}
        page.keyboard.press("Space" if any(climb) else keys[across, down])
    expect(page.locator("#won")).to_contain_text("That is the shortest way")
    press(page, "Watch")
    before = pixels(page)
    page.get_by_label("Timeline").fill("30")
    assert not np.array_equal(pixels(page), before)


@pytest.mark.chromium
def test_a_picture_is_solved_where_it_stands_and_takes_two_clicks(visit):
    case = drawn.picture(Random(3), "round", ends="centre")
    page = visit(QUERY)
    page.set_input_files("#file", {"name": "a.png", "mimeType": "image/png", "buffer": case.data})
    expect(page.locator("#status")).to_contain_text("counted in pixels")
    assert shown_colours(page) == set(COLOURS)
    with page.expect_download() as saved:
        press(page, "Save the solved picture")
    assert Image.open(saved.value.path()).size == Image.open(io.BytesIO(case.data)).size
    before, box = page.locator("#status").inner_text(), page.locator("#maze").bounding_box()
    for shift in (0.3, 0.6):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * shift)
    expect(page.locator("#status")).to_contain_text("counted in pixels")
    assert page.locator("#status").inner_text() != before


@pytest.mark.chromium
def test_a_hidden_picture_and_a_trail(visit):
    page = visit(QUERY + "&solution=true")
    page.get_by_text("Difficulty and hidden pictures").click()
    page.locator("#puzzle-fields").get_by_label("Words that the solution draws").fill("L")
    page.wait_for_url("**reveal=L*")
    maze = hedgerow.generate(reveal="L", seed=5)
    expect(page.locator("#status")).to_contain_text(f"{len(maze.solve()) - 1} steps")
    page.get_by_text("Keys, treasures, trails and quizzes").click()
    page.get_by_label("Task").first.select_option("trail")
    page.get_by_label("Trail of letters or numbers").fill("2,4,6")
    page.wait_for_url("**trail=*")
    press(page, "Download")
    with page.expect_download() as download:
        press(page, "Save the file")
    assert Path(download.value.path()).read_bytes() == maze.render(
        "svg", solution=True, trail=[2, 4, 6]
    )


def test_a_legend_can_be_typed_for_a_pasted_maze(visit):
    page = visit(QUERY)
    page.set_input_files(
        "#file", {"name": "a", "mimeType": "text/plain", "buffer": b"Sbb\naab\naaE"}
    )
    expect(page.locator("#notice")).to_contain_text("could be read as")
    page.get_by_label("Legend").fill("wall:a")
    expect(page.locator("#assumed")).to_have_text("Legend: wall:a,floor:b,start:S,finish:E")
