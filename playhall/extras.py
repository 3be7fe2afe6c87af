"""What to tell a user who lacks an optional dependency."""


def needs_train_extra(purpose: str, module: str | None) -> str:
    """Return the advice. It names the source folder, since Playhall is installed from there."""
    advice = "in Playhall's source folder, run: pip install '.[train]'"
    return f"{purpose} needs {module}, from the train extra; {advice}"
