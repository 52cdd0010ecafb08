"""What the analysis reads from one of `verify`'s records."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from factcheck.errors import FactcheckError
from factcheck.records import Fields, Record
from factcheck.verdict import Label

Shape = TypeVar("Shape")
Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Opinion:
    name: str
    probability: Share
    weight: Share
    manager_weight: Share | None = None


@dataclass(frozen=True)
class Judged:
    verdict: Label
    probability: Share
    label: Label | None
    experts: tuple[Opinion, ...] = ()

    @property
    def decidable(self) -> bool:
        return self.label in ("entailed", "refuted")

    @property
    def definite(self) -> bool:
        return self.verdict != "unverifiable"

    @property
    def confidence(self) -> float:
        return max(self.probability, 1 - self.probability)

    def is_right(self, probability: float) -> bool:
        """Whether a probability, the model's or an expert's, falls on the side of the label."""
        return self.label == ("entailed" if probability >= 0.5 else "refuted")


_JUDGED = TypeAdapter(Judged)


def judged(record: Record) -> Judged:
    if "verdict" not in record.fields:
        raise FactcheckError("the record has no `verdict`; analyze reads what `factcheck verify` writes")
    return validated(_JUDGED, record.fields | {"label": record.label})


def validated(shape: TypeAdapter[Shape], fields: Fields) -> Shape:
    try:
        return shape.validate_python(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise FactcheckError(f"`{'.'.join(map(str, first['loc']))}`: {first['msg']}") from None
