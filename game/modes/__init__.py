"""Each game's rules, without a screen."""
