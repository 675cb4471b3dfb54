"""The engines, which step cells. `world.py` is their interface, and `choose.py` lists them."""
