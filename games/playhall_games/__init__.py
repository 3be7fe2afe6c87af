"""The built-in games. Like any plug-in, they use only the public names of `playhall`."""
