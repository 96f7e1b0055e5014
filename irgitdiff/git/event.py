"""What to compare for the event that started a GitHub Actions workflow."""

from __future__ import annotations

import json
import os
from typing import Any

from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.revisions import WORKING_TREE, History, Range

_EVENTS = ("pull_request", "pull_request_target", "push", "merge_group")


def range_of_event(history: History) -> Range | None:
    """None for an event that is about no change, such as `schedule`.

    The new side is the working tree, so that IR which an earlier step regenerated is compared too.
    """
    name, path = os.environ.get("GITHUB_EVENT_NAME"), os.environ.get("GITHUB_EVENT_PATH", "")
    if name not in _EVENTS:
        return None
    try:
        with open(path, "rb") as file:
            event = json.load(file)
        if name == "pull_request_target":
            # What is checked out is the base branch.
            head = event["pull_request"]["head"]["sha"]
            return Range(_fork_point(history, event, head), history.resolve(head), "the merge base", head)
        if name == "pull_request":
            base = _base_of_pull_request(history, event)
        elif name == "push":
            base = _base_of_push(history, event)
        else:
            base = event["merge_group"]["base_sha"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise IrGitDiffError(f"cannot find the base in the {name} event '{path}' ({error}); name one") from error
    return Range(history.resolve(base), WORKING_TREE, base)


def _base_of_pull_request(history: History, event: Any) -> str:
    """The first parent of GitHub's test merge. The event's own base may be stale, and bring in others' changes."""
    head = history.resolve("HEAD")
    # Only the commit's own text has its parents in a shallow clone.
    header = history.repository.run("cat-file", "commit", head).partition("\n\n")[0]
    parents = [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]
    is_test_merge = head == os.environ.get("GITHUB_SHA") and head != event["pull_request"]["head"]["sha"]
    return parents[0] if is_test_merge and len(parents) == 2 else _fork_point(history, event, head)


def _fork_point(history: History, event: Any, head: str) -> str:
    base = event["pull_request"]["base"]
    branch = f"origin/{base['ref']}"
    # Once the pull request is merged the branch holds all of it, and only the event knows where it began.
    if history.find(branch) and (point := history.merge_base(branch, head)) != head:
        return point
    return history.merge_base(base["sha"], head)


def _base_of_push(history: History, event: Any) -> str:
    if event.get("deleted"):
        return "HEAD"
    before: str = event["before"]
    if before.strip("0"):
        return before
    default_branch = event["repository"]["default_branch"]
    if event["ref"] == f"refs/heads/{default_branch}":
        return history.repository.empty_tree
    return history.merge_base(f"origin/{default_branch}", "HEAD")
