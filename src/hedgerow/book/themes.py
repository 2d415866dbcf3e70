"""Themes: for each puzzle an outline, a start, a finish and a caption."""

from typing import NamedTuple

from hedgerow.support.messages import later


class Scene(NamedTuple):
    outline: str
    start: str
    finish: str
    caption: str


THEMES = {
    "animals": (
        Scene("🧀", "🐭", "🧀", later("Help the mouse find the cheese")),
        Scene("🦔", "🦔", "🍐", later("Help the hedgehog find the pear")),
        Scene("🐇", "🐰", "🥕", later("Help the rabbit find the carrot")),
        Scene("🐻", "🐻", "🍯", later("Help the bear find the honey")),
        Scene("🦋", "🦋", "🌷", later("Help the butterfly find the flower")),
        Scene("🐱", "🐱", "🧶", later("Help the cat find the wool")),
        Scene("🦴", "🐶", "🦴", later("Help the dog find the bone")),
        Scene("🦉", "🦉", "🌳", later("Help the owl fly to its tree")),
    ),
    "space": (
        Scene("🚀", "🚀", "🌙", later("Fly the rocket to the moon")),
        Scene("🛸", "👽", "🛸", later("Help the alien find its ship")),
        Scene("🪐", "🚀", "🪐", later("Fly the rocket to the planet")),
        Scene("⭐", "🔭", "⭐", later("Point the telescope at the star")),
        Scene("🤖", "🤖", "🔋", later("Help the robot find its battery")),
        Scene("🌙", "🚀", "🌍", later("Bring the rocket home to Earth")),
    ),
    "sea": (
        Scene("🐟", "🐟", "🐚", later("Help the fish find the shell")),
        Scene("🐳", "🐳", "🌊", later("Help the whale swim to the open sea")),
        Scene("🐢", "🐢", "🏝", later("Help the turtle reach the island")),
        Scene("🦀", "🦀", "💎", later("Help the crab find the treasure")),
        Scene("⛵", "⛵", "⚓", later("Sail the boat to the harbour")),
        Scene("🐧", "🐧", "🐟", later("Help the penguin catch a fish")),
    ),
    "holidays": (
        Scene("🎄", "🎅", "🎄", later("Help Santa find the tree")),
        Scene("🎃", "👻", "🎃", later("Help the ghost find the pumpkin")),
        Scene("🥚", "🐰", "🥚", later("Help the bunny find the egg")),
        Scene("⛄", "⛄", "🧣", later("Help the snowman find his scarf")),
        Scene("🎂", "🎈", "🎂", later("Find the way to the birthday cake")),
        Scene("❤", "💌", "📬", later("Take the letter to the postbox")),
    ),
    "farm": (
        Scene("🐄", "🐮", "🌾", later("Help the cow find the hay")),
        Scene("🍎", "🐷", "🍎", later("Help the pig find the apple")),
        Scene("🐓", "🐔", "🐣", later("Help the hen find her chick")),
        Scene("🚜", "🚜", "🌽", later("Drive the tractor to the field")),
        Scene("🐑", "🐑", "🏡", later("Help the sheep get home")),
        Scene("🦆", "🦆", "🍞", later("Help the duck find the bread")),
    ),
    "dinosaurs": (
        Scene("🦕", "🦕", "🌴", later("Help the dinosaur find the tree")),
        Scene("🦖", "🦖", "🍖", later("Help the dinosaur find its dinner")),
        Scene("🥚", "🦕", "🥚", later("Help the dinosaur find its egg")),
        Scene("🌋", "🦖", "🌋", later("Find the way to the volcano")),
    ),
    "vehicles": (
        Scene("🚗", "🚗", "🏠", later("Drive the car home")),
        Scene("🚒", "🚒", "🔥", later("Drive the fire engine to the fire")),
        Scene("🚂", "🚂", "🚉", later("Drive the train to the station")),
        Scene("✈", "✈", "🏝", later("Fly the plane to the island")),
        Scene("🚌", "🚌", "🏫", later("Drive the bus to school")),
    ),
}
