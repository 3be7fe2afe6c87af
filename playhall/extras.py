"""What to tell a user who lacks an optional dependency."""

from playhall_engine.install_advice import extra_advice


def needs_train_extra(purpose: str, module: str | None) -> str:
    return f"{purpose} needs {module}, from the train extra; {extra_advice('train')}"
