"""What a print-on-demand service will bind. These figures follow guides to Amazon's KDP."""

from hedgerow.formats.print.paper import INCH

SPINE_A_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}

_FEWEST_PAGES = 24
# The most pages on each paper, from a width in inches. Wide books have fewer.
_MOST_PAGES = {
    8.4: {"white": 590, "cream": 550},
    8.2: {"white": 780, "cream": 730},
    0: {"white": 828, "cream": 776},
}
_TRIMS = {"wide": (4, 8.5), "high": (6, 11.69)}  # inches
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # inches, up to so many pages


def least_gutter(pages: int) -> float:
    fitting = (inches for most, inches in _GUTTERS.items() if pages <= most)
    return next(fitting, max(_GUTTERS.values())) * INCH


def faults(size: tuple[float, float], pages: int, paper: str) -> list[str]:
    """What a service would refuse in a book of this trim."""
    inches = [round(length / INCH, 2) for length in size]
    most = next(limits[paper] for least, limits in _MOST_PAGES.items() if inches[0] >= least)
    found = []
    if not _FEWEST_PAGES <= pages <= most:
        found.append(f"needs {_FEWEST_PAGES} to {most} pages at this size on {paper} paper")
    for length, (way, (shortest, longest)) in zip(inches, _TRIMS.items(), strict=True):
        if not shortest <= length <= longest:
            found.append(f"must be {shortest:g} to {longest:g} in {way}")
    return found
