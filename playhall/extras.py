"""What to tell a user who lacks an optional dependency."""


def needs_train_extra(purpose: str, module: str | None) -> str:
    """Playhall is installed from its source, so the command names that folder and not a package."""
    advice = "in Playhall's source folder, run: pip install '.[train]'"
    return f"{purpose} needs {module}, from the train extra; {advice}"
