"""Git LFS keeps a small pointer in place of a file's content."""

POINTER_START = "version https://git-lfs.github.com/spec/v1\n"


def is_pointer(text: str) -> bool:
    return text.startswith(POINTER_START) and len(text) < 1024
