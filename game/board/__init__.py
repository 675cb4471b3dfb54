"""The one way to show cells and point at them. It knows no scene."""
