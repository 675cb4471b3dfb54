"""The Sandbox without a screen: its opening world, its toys, and noticing what the player has made."""
