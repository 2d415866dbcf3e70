"""A puzzle box: a core with a cylinder's maze as grooves, and a sleeve whose pin runs in them."""
