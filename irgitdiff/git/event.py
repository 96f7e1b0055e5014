"""What to compare for the event that started a GitHub Actions workflow."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.revisions import INDEX, WORKING_TREE, History, Range

_EVENTS = ("pull_request", "pull_request_target", "push", "merge_group")


def range_of_event(history: History) -> Range | None:
    """None for an event that is about no change, such as `schedule`.

    The new side is the working tree, so that IR which an earlier step regenerated is compared too.
    """
    name = os.environ.get("GITHUB_EVENT_NAME")
    if name not in _EVENTS:
        return None
    with _event() as event:
        if name == "pull_request_target":
            # What is checked out is the base branch.
            head = event["pull_request"]["head"]["sha"]
            return Range(_fork_point(history, event, head), history.resolve(head), "the merge base", head)
        if name == "pull_request":
            # The event's own base may be stale, and bring in others' changes.
            head = history.resolve("HEAD")
            is_merge = _is_test_merge(history, event, head)
            base = history.parents(head)[0] if is_merge else _fork_point(history, event, head)
        elif name == "push":
            base = _base_of_push(history, event)
        else:
            base = event["merge_group"]["base_sha"]
    return Range(history.resolve(base), WORKING_TREE, base)


def shown_commit(history: History, sides: Range) -> str | None:
    """The pull request's head, if it or its test merge is the new side. GitHub puts annotations on its lines."""
    if os.environ.get("GITHUB_EVENT_NAME") != "pull_request":
        return None
    compared = history.find("HEAD" if sides.after in (WORKING_TREE, INDEX) else sides.after)
    with _event() as event:
        head = event["pull_request"]["head"]["sha"]
        is_related = compared and (compared == head or _is_test_merge(history, event, compared))
    return history.resolve(head) if is_related else None


@contextmanager
def _event() -> Iterator[Any]:
    name, path = os.environ.get("GITHUB_EVENT_NAME"), os.environ.get("GITHUB_EVENT_PATH", "")
    try:
        with open(path, "rb") as file:
            yield json.load(file)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise IrGitDiffError(f"cannot find the base in the {name} event '{path}' ({error}); name one") from error


def _is_test_merge(history: History, event: Any, commit: str) -> bool:
    is_of_github = commit == os.environ.get("GITHUB_SHA") and commit != event["pull_request"]["head"]["sha"]
    return is_of_github and len(history.parents(commit)) == 2


def _fork_point(history: History, event: Any, head: str) -> str:
    base = event["pull_request"]["base"]
    branch = f"origin/{base['ref']}"
    # Once the pull request is merged the branch holds all of it, and only the event knows where it began.
    if history.find(branch) and (point := history.merge_base(branch, head)) != head:
        return point
    return history.merge_base(base["sha"], head)


def _base_of_push(history: History, event: Any) -> str:
    """The commit before the push, unless that would blame the push for changes to the default branch."""
    if event.get("deleted"):
        return "HEAD"
    before: str = event["before"]
    is_new = not before.strip("0")
    default_branch = event.get("repository", {}).get("default_branch")
    if not default_branch or event["ref"] == f"refs/heads/{default_branch}":
        return history.repository.empty_tree if is_new else before
    trunk = f"origin/{default_branch}"
    if is_new:
        return history.common_ancestor(trunk, "HEAD") or history.repository.empty_tree
    if event.get("forced"):
        return _newest_known(history, trunk, before)
    if history.has_merge(before, "HEAD"):
        with suppress(IrGitDiffError):  # Without the history, `before` shows too much, and hides nothing.
            base = _newest_known(history, trunk, before)
            if base != history.resolve("HEAD"):  # which it is once the branch has been merged
                return base
    return before


def _newest_known(history: History, trunk: str, before: str) -> str:
    """The last of HEAD's ancestors that the push did not bring: where it leaves the trunk, or the branch's old self."""
    if not (fork := history.common_ancestor(trunk, "HEAD")):
        return before
    with suppress(IrGitDiffError):  # An overwritten commit may be gone.
        kept = history.common_ancestor(before, "HEAD")
        if kept and history.common_ancestor(fork, kept) == fork:
            return kept
    return fork
