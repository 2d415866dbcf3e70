"""Themes: scenes, each of which is a picture for a maze, a start, a finish and a caption."""

from typing import NamedTuple

from hedgerow.drawing.icons import Icon
from hedgerow.shaping.illustration import Cutout
from hedgerow.support.messages import later


class Scene(NamedTuple):
    """What one puzzle shows. A text is an emoji."""

    picture: str | Cutout
    start: str | Icon
    finish: str | Icon
    caption: str
    treasure: str | None = None  # by default, its theme's
    is_the_user_s: bool = False  # then its caption is not translated


class Theme(NamedTuple):
    """Scenes, and what they share. No scenery is ever an item or a character of its theme."""

    treasure: str
    hazard: str
    overhead: str  # scenery high on a page, with spaces between; the first is not repeated
    underfoot: str  # and low on it
    scenes: tuple[Scene, ...]


BARE = Theme("💎", "🔥", "", "", ())  # for a user's scenes, where no theme is named

_ANIMALS = (
    Scene("🧀", "🐭", "🧀", later("Help the mouse find the cheese")),
    Scene("🦔", "🦔", "🍐", later("Help the hedgehog find the pear"), "🍎"),
    Scene("🐱", "🐈", "🧶", later("Help the cat find the wool"), "🐟"),
    Scene("🐶", "🐕", "🦴", later("Help the dog find the bone"), "🎾"),
    Scene("🦉", "🦉", "🌳", later("Help the owl fly to its tree"), "⭐"),
    Scene("🐻", "🐻", "🍯", later("Help the bear find the honey")),
    Scene("🐇", "🐰", "🥕", later("Help the rabbit find the carrot"), "🥬"),
    Scene("🐸", "🐸", "🪷", later("Help the frog hop to the water lily"), "🪰"),
    Scene("🐵", "🐒", "🍌", later("Help the monkey find the banana"), "🥥"),
    Scene("🐿", "🐿", "🌳", later("Help the squirrel get home"), "🌰"),
    Scene("🦁", "🦁", "🍖", later("Help the lion find its dinner"), "🥩"),
    Scene("🐘", "🐘", "🍉", later("Help the elephant find the melon"), "🥜"),
    Scene("🦋", "🦋", "🌷", later("Help the butterfly find the flower"), "🌸"),
    Scene("🐹", "🐹", "🌻", later("Help the hamster find the sunflower"), "🥜"),
    Scene("🍄", "🐌", "🍄", later("Help the snail reach the mushroom")),
    Scene("🐨", "🐨", "🛏", later("Help the koala get to bed"), "🥬"),
)
_SPACE = (
    Scene("🌝", "🚀", "🌙", later("Fly the rocket to the moon")),
    Scene("🛸", "👽", "🛸", later("Help the alien find its ship")),
    Scene("🌍", "🚀", "🌍", later("Bring the rocket home to Earth")),
    Scene("🚀", "🧑‍🚀", "🚀", later("Help the astronaut reach the rocket")),
    Scene("⭐", "🔭", "🌟", later("Point the telescope at the star")),
    Scene("🔋", "🤖", "🔋", later("Help the robot find its battery"), "🔩"),
    Scene("🌞", "🛰", "🌞", later("Steer the satellite into the sunshine")),
    Scene("🌌", "🛸", "🪐", later("Fly across the galaxy")),
    Scene("🪐", "🚀", "🪐", later("Fly the rocket to the planet")),
    Scene("🌛", "👩‍🚀", "🚩", later("Help the astronaut find the flag")),
    Scene("📡", "📡", "🛰", later("Send a message to the satellite")),
    Scene("🌎", "👽", "🌎", later("Help the alien visit Earth")),
    Scene("🤖", "🤖", "🧰", later("Help the robot find its tools"), "🔩"),
    Scene("🌠", "👩‍🚀", "🌟", later("Catch the shooting star")),
    Scene("👾", "👾", "🍩", later("Help the space monster find a snack"), "🍪"),
    Scene("🎒", "🧑‍🚀", "🎒", later("Help the astronaut pack for the trip"), "🍎"),
)
_SEA = (
    Scene("🐠", "🐠", "🐚", later("Help the fish find the shell")),
    Scene("🐳", "🐳", "🌊", later("Help the whale swim to the open sea"), "🐟"),
    Scene("🐢", "🐢", "🏝", later("Help the turtle reach the island")),
    Scene("🐙", "🐙", "🏺", later("Help the octopus find a place to hide")),
    Scene("🐧", "🐧", "🐟", later("Help the penguin catch a fish"), "🦐"),
    Scene("🚢", "🚢", "⚓", later("Steer the ship into port"), "🛟"),
    Scene("🦀", "🦀", "💎", later("Help the crab find the treasure"), "🪙"),
    Scene("🦭", "🦭", "🧊", later("Help the seal swim to the ice"), "🐟"),
    Scene("🐬", "🐬", "🏐", later("Help the dolphin fetch the ball"), "🐟"),
    Scene("🐡", "🐡", "🪸", later("Help the puffer fish reach the reef")),
    Scene("⛵", "⛵", "⚓", later("Sail the boat to the harbour"), "🛟"),
    Scene("🌊", "🏄", "🏖", later("Ride the wave to the beach")),
    Scene("🐟", "🐟", "🐠", later("Help the fish find its friend")),
    Scene("🐚", "🧜‍♀️", "🐚", later("Help the mermaid find her shell"), "💎"),
    Scene("🪼", "🪼", "🌊", later("Help the jellyfish drift out to sea")),
    Scene("🐋", "🐳", "🐋", later("Help the little whale find its mother"), "🐟"),
)
_HOLIDAYS = (
    Scene("🎄", "🎅", "🎄", later("Help Santa find the tree"), "🎁"),
    Scene("🎃", "👻", "🎃", later("Help the ghost find the pumpkin")),
    Scene("🥚", "🐰", "🥚", later("Help the bunny find the egg"), "🥕"),
    Scene("🎂", "🎈", "🎂", later("Find the way to the birthday cake"), "🍓"),
    Scene("⛄", "⛄", "🧣", later("Help the snowman find his scarf"), "🧤"),
    Scene("❤", "💌", "📬", later("Take the letter to the postbox"), "🌹"),
    Scene("🎁", "👧", "🎁", later("Find the way to the present")),
    Scene("🎅", "🎅", "🛷", later("Help Santa find his sleigh"), "🎁"),
    Scene("🔔", "🦌", "🔔", later("Help the reindeer find its bell"), "🥕"),
    Scene("🐣", "🐥", "🧺", later("Help the chick find the basket"), "🥚"),
    Scene("🧁", "👦", "🧁", later("Find the way to the cupcake"), "🍒"),
    Scene("🍀", "🧝", "🌈", later("Help the elf reach the rainbow"), "🪙"),
    Scene("🧸", "🧸", "🥳", later("Take the teddy bear to the party"), "🎈"),
    Scene("🍪", "🎅", "🥛", later("Help Santa find his milk"), "🍪"),
    Scene("🏮", "🐉", "🏮", later("Help the dragon find the lantern"), "🧧"),
    Scene("🎈", "🤡", "🎪", later("Help the clown get to the circus"), "🎈"),
)
_FARM = (
    Scene("🐮", "🐄", "🌾", later("Help the cow find the hay"), "🍀"),
    Scene("🐷", "🐖", "🍎", later("Help the pig find the apple"), "🥔"),
    Scene("🐑", "🐑", "🏡", later("Help the sheep get home"), "🍀"),
    Scene("🐔", "🐔", "🐣", later("Help the hen find her chick"), "🥚"),
    Scene("🐴", "🐎", "🥕", later("Help the horse find the carrot")),
    Scene("🍎", "🐛", "🍎", later("Help the caterpillar reach the apple"), "🥬"),
    Scene("🚜", "🚜", "🌽", later("Drive the tractor to the field"), "🎃"),
    Scene("🐤", "🐤", "🐔", later("Help the chick find its mother"), "🪱"),
    Scene("🌻", "🐝", "🌻", later("Help the bee find the sunflower"), "🍯"),
    Scene("🍓", "👧", "🧺", later("Find the way to the basket"), "🍓"),
    Scene("🦆", "🦆", "🍞", later("Help the duck find the bread"), "🪱"),
    Scene("🏡", "🧑‍🌾", "🏡", later("Help the farmer get home"), "🥚"),
    Scene("🌽", "🐓", "🌽", later("Help the rooster find the corn"), "🪱"),
    Scene("🐖", "🐷", "🛁", later("Take the muddy pig to the bath"), "🧼"),
    Scene("🍐", "🐐", "🍐", later("Help the goat find the pear"), "🥬"),
    Scene("🍅", "👩‍🌾", "🍅", later("Help the farmer pick the tomato"), "🥕"),
)
_DINOSAURS = (
    Scene("🦕", "🦕", "🌴", later("Help the dinosaur find the tree"), "🥬"),
    Scene("🥚", "🦕", "🪺", later("Help the dinosaur find its egg"), "🥬"),
    Scene("🦖", "🦖", "🍖", later("Help the dinosaur find its dinner"), "🍗"),
    Scene("🌋", "🦖", "🌋", later("Find the way to the volcano"), "💎"),
    Scene("🐊", "🐊", "🏞", later("Help the crocodile reach the river"), "🐟"),
    Scene("🦣", "🦣", "🏔", later("Help the mammoth reach the snow"), "🥬"),
    Scene("🦴", "🧑‍🔬", "🦴", later("Help the scientist dig up the bone"), "💎"),
    Scene("🌳", "🦕", "🌳", later("Help the dinosaur find some shade"), "🥬"),
    Scene("🦷", "🦖", "🪥", later("Help the dinosaur find its toothbrush"), "💎"),
    Scene("🍁", "🦕", "🍁", later("Help the dinosaur find a tasty leaf"), "🫐"),
    Scene("🏔", "🦕", "🦖", later("Cross the mountain to meet a friend")),
    Scene("🍖", "🦖", "🍗", later("Follow the smell of lunch"), "🥩"),
    Scene("🦤", "🦤", "🪺", later("Help the dodo find its eggs"), "🫐"),
    Scene("🪨", "🦎", "🪨", later("Help the lizard find a warm rock"), "🪲"),
    Scene("🌲", "🦖", "🌲", later("Help the dinosaur hide in the forest")),
    Scene("🌴", "🐢", "🥥", later("Help the turtle find the coconut")),
)
_VEHICLES = (
    Scene("🚗", "🚗", "🏠", later("Drive the car home")),
    Scene("🚌", "🚌", "🏫", later("Drive the bus to school"), "🎒"),
    Scene("🚒", "🚒", "🔥", later("Drive the fire engine to the fire"), "💧"),
    Scene("✈", "✈", "🏝", later("Fly the plane to the island"), "🧳"),
    Scene("🚑", "🚑", "🏥", later("Drive the ambulance to the hospital"), "❤"),
    Scene("🚚", "🚚", "🏪", later("Drive the van to the shop"), "📦"),
    Scene("🚂", "🚂", "🚉", later("Drive the train to the station"), "🧳"),
    Scene("🚖", "🚕", "🏨", later("Drive the taxi to the hotel"), "🧳"),
    Scene("🚔", "🚓", "🏦", later("Drive the police car to the bank"), "💰"),
    Scene("🚙", "🚙", "⛺", later("Drive to the campsite"), "🪵"),
    Scene("🚋", "🚋", "🎡", later("Take the tram to the fair"), "🎈"),
    Scene("⛽", "🚗", "⛽", later("Find the way to the filling station"), "🪙"),
    Scene("🚛", "🚛", "🏭", later("Drive the lorry to the factory"), "📦"),
    Scene("🚐", "🚐", "🏖", later("Drive the minibus to the beach"), "🍦"),
    Scene("🛻", "🛻", "🐄", later("Drive the truck to the farm"), "🌽"),
    Scene("🚘", "🚗", "🧽", later("Find the way to the car wash"), "🧼"),
)

THEMES = {
    "animals": Theme("🍓", "🐍", "⛅ ☁", "🌿 🌾 🌱", _ANIMALS),
    "space": Theme("💎", "☄", "🌖 ✨ 💫", "💫 ✨", _SPACE),
    "sea": Theme("🐚", "🦈", "🫧 🫧", "🌿 🪨 🫧", _SEA),
    "holidays": Theme("🍬", "🕷", "🎊 ✨ 🎶", "🎉 ✨ 🎀", _HOLIDAYS),
    "farm": Theme("🍎", "🦊", "🌤 ☁", "🌱 🌷 🌿", _FARM),
    "dinosaurs": Theme("🥚", "🔥", "⛅ ☁", "🌿 🌵 🌱", _DINOSAURS),
    "vehicles": Theme("⭐", "🚧", "🌤 ☁", "🌳 🌼 🌲", _VEHICLES),
}
