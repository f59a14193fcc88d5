"""The header of a ledger, which names its job and its plan."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ferz.counting.methods import registry
from ferz.counting.plan import WHOLE, AnyPlan, Part, Rest, batches_of
from ferz.errors import LedgerError


@dataclass(frozen=True)
class Header:
    """What a ledger is for. A run may go on with a ledger only if their headers are equal."""

    plan: AnyPlan
    # These two are stored, and not taken from the plan, so that a plan which has changed is noticed.
    fingerprint: str
    batches: int
    part: Part = WHOLE
    # Only a list has these two.
    format: str | None = None
    limit: int | None = None

    @classmethod
    def of(cls, plan: AnyPlan, part: Part = WHOLE, format: str | None = None, limit: int | None = None) -> Self:
        return cls(plan, plan.fingerprint, plan.batches, part, format, limit)

    @property
    def wanted(self) -> Sequence[int]:
        """The batches that a finished ledger holds."""
        return batches_of(self.plan.job.kind, self.batches, self.part)

    def part_as_json(self) -> tuple[int, int] | None:
        return None if self.part == WHOLE else (self.part.number, self.part.parts)

    def dumps(self) -> str:
        fields: dict[str, object] = {
            "job": self.plan.job_as_json(),
            "plan_version": self.plan.version,
            "fingerprint": self.fingerprint,
            "batches": self.batches,
            "part": self.part_as_json(),
            "format": self.format,
            "limit": self.limit,
        }
        if self.part.rest:
            fields["rest"] = self.part.rest._asdict()
        return json.dumps(fields)

    @classmethod
    def loads(cls, text: str, path: Path) -> Self:
        fields = json.loads(text)
        plan = registry.from_json(fields["job"], fields["plan_version"])
        if plan is None:
            named = f"{fields['job']['method']!r}, version {fields['plan_version']}"
            raise LedgerError(f"{path} has the plan {named}, which is newer than this ferz knows; upgrade ferz")
        part = WHOLE if fields["part"] is None else Part(*fields["part"])
        if rest := fields.get("rest"):
            part = part._replace(rest=Rest(rest["size"], rest["digest"], tuple(rest["own_batches"])))
        return cls(plan, fields["fingerprint"], fields["batches"], part, fields["format"], fields["limit"])

    def __str__(self) -> str:
        facts = [str(self.plan)]
        if self.part != WHOLE:
            facts.append(str(self.part))
        if self.format:
            facts.append(self.format)
        if self.limit:
            facts.append(f"limit {self.limit}")
        return ", ".join(facts)
