"""From the revisions that a user names to the two sides of a comparison."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.git.repository import Repository
from irgitdiff.support.english import counted

WORKING_TREE = "the working tree"
INDEX = "the index"

_COMMITS_OF_A_PUSH = 100  # More than nearly any push has, and far less to fetch than the whole history.
_WITH_PARENTS = re.compile(r"(?P<commit>.+)\^(?:(?P<all>@)|!|-(?P<number>[1-9]\d*)?)")
"""`A^@`, `A^!`, `A^-` and `A^-2`."""


class Range:
    """An object id, and another one or `WORKING_TREE` or `INDEX`."""

    def __init__(self, before: str, after: str, before_name: str, after_name: str = "") -> None:
        self.before = before
        self.after = after
        self.description = f"{_short(before_name)} to {_short(after_name or after)}"

    @property
    def arguments(self) -> list[str]:
        """For `git diff`."""
        return {WORKING_TREE: [self.before], INDEX: ["--cached", self.before]}.get(
            self.after, [self.before, self.after]
        )


def _short(name: str) -> str:
    return re.sub(r"\b([0-9a-f]{10})[0-9a-f]{30,}\b", r"\1", name)


class History:
    """Finds revisions. What the clone lacks is fetched if that is allowed; otherwise the error says how to."""

    def __init__(self, repository: Repository, *, fetch: bool = False) -> None:
        self.repository = repository
        self.may_fetch = fetch

    def range(self, revisions: Sequence[str], *, staged: bool = False) -> Range:
        """As `git diff` reads them."""
        revisions = self._expanded(revisions)
        if len(revisions) > 2:
            raise IrGitDiffError(f"expected two revisions at most, not {len(revisions)}; paths go after '--'")
        old, dots, new = re.split(r"(\.\.\.?|$)", revisions[0], maxsplit=1) if len(revisions) == 1 else ("", "", "")
        if len(revisions) == 2 or dots:
            if staged:
                raise IrGitDiffError("--staged compares the index with one revision, not with two")
            old, new = (old or "HEAD", new or "HEAD") if dots else revisions
            if dots == "...":
                return Range(self.merge_base(old, new), self.resolve(new), f"the merge base with {old}", new)
            return Range(self.resolve(old), self.resolve(new), old, new)
        if self.repository.top is None:
            raise IrGitDiffError("there is no working tree here; name two revisions")
        after = INDEX if staged else WORKING_TREE
        if revisions:
            return Range(self.resolve(old), after, old)
        head = self.find("HEAD")
        return Range(head, after, "HEAD") if head else Range(self.repository.empty_tree, after, "no commit")

    def _expanded(self, revisions: Sequence[str]) -> Sequence[str]:
        """Without the shorthands for two revisions."""
        if len(revisions) == 2 and sum(revision.startswith("^") for revision in revisions) == 1:
            return [revision.removeprefix("^") for revision in sorted(revisions, key=lambda each: each[:1] != "^")]
        if len(revisions) != 1 or not (form := _WITH_PARENTS.fullmatch(revisions[0])):
            return revisions
        commit = form["commit"]
        parents = self.parents(commit)
        if form["all"] and parents:
            return parents
        if revisions[0].endswith("!") and not parents:
            return [self.repository.empty_tree, commit]
        if (number := int(form["number"] or 1)) > len(parents):
            raise IrGitDiffError(f"unknown revision '{revisions[0]}': {commit} has {counted(len(parents), 'parent')}")
        return [parents[number - 1], commit]

    def parents(self, revision: str) -> list[str]:
        """Only the commit's own text has them in a shallow clone."""
        header = self.repository.run("cat-file", "commit", self.resolve(revision)).partition("\n\n")[0]
        return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]

    def find(self, revision: str) -> str | None:
        """The id of a commit or a tree that is really here."""
        oid = self.repository.ask("rev-parse", "--quiet", "--verify", "--end-of-options", revision)
        is_here = oid and oid.isalnum() and self.repository.ask("rev-parse", "--quiet", "--verify", oid + "^{tree}")
        return oid if is_here else None

    def resolve(self, revision: str) -> str:
        if oid := self.find(revision):
            return oid
        fetch = self._fetch_for(revision)
        if fetch and self.may_fetch:
            self._fetch(fetch)
            if oid := self.find(revision) or self.find(f"origin/{revision}"):
                return oid
        names = self.repository.run("for-each-ref", "--format=%(refname:short)").split()
        hint = did_you_mean(revision, ["HEAD", *names])
        if fetch and (self.repository.is_shallow() or not hint):
            hint = f"; if this clone lacks it, 'git fetch {' '.join(fetch)}' gets it, and so does --fetch{hint}"
        raise IrGitDiffError(f"unknown revision '{revision}'{hint}")

    def merge_base(self, one: str, other: str) -> str:
        if base := self.common_ancestor(one, other):
            return base
        raise IrGitDiffError(f"{one} and {other} have no common ancestor")

    def common_ancestor(self, one: str, other: str) -> str | None:
        """None if the histories are unrelated."""
        commits = self.resolve(one), self.resolve(other)
        base = self.repository.ask("merge-base", *commits)
        if not base and self.repository.is_shallow():
            fetch = ["--unshallow", "origin", *commits]
            if not self.may_fetch:
                raise IrGitDiffError(
                    f"this shallow clone lacks the merge base of {_short(one)} and {_short(other)}; "
                    f"'git fetch {' '.join(fetch)}' gets it, and so does --fetch"
                )
            self._fetch(fetch)
            base = self.repository.ask("merge-base", *commits)
        return base

    def has_merge(self, older: str, newer: str) -> bool:
        """Whether a merge is among the commits between two, as far as the clone can tell."""
        older, newer = self.resolve(older), self.resolve(newer)
        parents = self.parents(newer)
        if len(parents) != 1 or parents == [older]:
            return len(parents) > 1 and older != newer
        if self.may_fetch and self.repository.is_shallow():
            self._fetch([f"--deepen={_COMMITS_OF_A_PUSH}", "origin", newer])
        return bool(self.repository.run("rev-list", "--merges", "--max-count=1", f"{older}..{newer}"))

    def _fetch_for(self, revision: str) -> list[str]:
        """The arguments of the fetch that would bring a revision, if there is one."""
        if not revision or self.repository.ask("config", "remote.origin.url") is None:
            return []
        shallow = self.repository.is_shallow()
        if re.search(r"[~^]", revision):
            return ["--unshallow", "origin"] if shallow else []
        # A depth would make a full clone shallow.
        start = ["--depth=1", "origin"] if shallow else ["origin"]
        if re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", revision):
            return [*start, revision]
        name = revision.removeprefix("origin/")
        is_name = self.repository.ask("check-ref-format", f"refs/remotes/origin/{name}") is not None
        return [*start, f"+{name}:refs/remotes/origin/{name}"] if is_name else []

    def _fetch(self, arguments: list[str]) -> None:
        try:
            self.repository.run("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *arguments)
        except IrGitDiffError as error:
            raise IrGitDiffError(f"'git fetch {' '.join(arguments)}' failed: {error}") from error
