"""What a pattern file cannot hold."""

from game.life.environment import Environment


def left_out(environment: Environment, format_name: str) -> str:
    """A warning that only a saved game keeps the environment. Empty if no factor is in force."""
    if not environment.in_force:
        return ""
    factors = ", ".join(environment.factors)
    return f"{format_name} cannot hold the environment ({factors}), only the cells. A .VGA file keeps it."
