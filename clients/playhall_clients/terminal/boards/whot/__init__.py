"""The Whot! board."""
