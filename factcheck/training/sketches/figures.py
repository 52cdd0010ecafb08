"""The numbers that go into a sketch's slots."""

import math
from random import Random

import numpy as np

from factcheck.readings.wording import ordinal
from factcheck.training.sketches.formulas import Undefined
from factcheck.training.synthetic.wording import WORDS, figure, last_digit

_HEDGED = 0.2


def bound(values: np.ndarray, decimals: int, rng: Random) -> float:
    """A round number among a column's values, or just outside them."""
    spread = float(np.ptp(values))
    outside = [values.min() - spread / 15, values.max() + spread / 15]
    near = float(rng.choice(outside if rng.random() < 0.35 else values.tolist()))
    near = max(near, values.min() * 0.8) if values.min() >= 0 else near
    step = max(last_digit(min(spread / 2, abs(near) or spread), 1) * rng.choice([1, 0.5]), 10.0**-decimals)
    return round(round(near / step) * step, decimals) or (step if values.min() >= 0 else 0)


def plainly(value: float) -> str:
    step = next((10.0**power for power in range(12, -5, -1) if abs(math.remainder(value, 10.0**power)) < 1e-7), 1e-4)
    return figure(value, step, step >= 1e5 and value != 0)[0]


def place(value: float, right: bool, rng: Random) -> str:
    claimed = round(value) + (0 if right else rng.choice([-1, 1, -2, 2]))
    if not 1 < claimed <= len(WORDS["ordinals"]):
        raise Undefined
    return str(rng.choice([WORDS["ordinals"][claimed - 1]] * 3 + [ordinal(claimed)]))


def amount(value: float, right: bool, may_hedge: bool, rng: Random) -> tuple[str, str]:
    """A hedge, which may be empty, and the value or a clear miss."""
    if not math.isfinite(value) or value < 0.005:
        raise Undefined
    exact = next((step for step in (1, 0.1, 0.01) if abs(math.remainder(value, step)) < 1e-7), None)
    is_small = exact == 1 and value < 40
    hedged = may_hedge and not is_small and rng.random() < _HEDGED
    scaled = value >= 1e6 and (hedged or rng.random() < 0.7)
    step = last_digit(value, rng.choice([2, 3]) if hedged or not exact else 3)
    if not hedged and not scaled:
        step = exact or min(step, 1)
    step = max(step, exact or 0)
    if not right:
        miss = max(rng.uniform(0.15 if hedged else 0.06, 0.35) * value, step * (1 if is_small else 2))
        value += -miss if value > 2 * miss and (rng.random() < 0.5 or value < 100 < value + miss) else miss
    value = round(value / step) * step
    if is_small and value <= len(WORDS["counts"]) and rng.random() < 0.4:
        return "", WORDS["counts"][round(value) - 1]
    return rng.choice(WORDS["hedges"]["about"]) + " " if hedged else "", figure(value, step, scaled)[0]
