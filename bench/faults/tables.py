"""Tables to train on. Each gives its features, its truth and its task."""

import numpy as np
import pandas as pd


def features(rng, rows):
    def pick(name, count):
        weights = 1 / np.arange(2, count + 2)
        return rng.choice([f"{name}{index}" for index in range(count)], rows, p=weights / weights.sum())

    common = rng.normal(size=rows)
    numbers = {f"x{index}": (0.4 * common + 0.9 * rng.normal(size=rows)).round(3) for index in range(5)}
    table = pd.DataFrame(numbers).assign(age=rng.integers(18, 80, rows), region=pick("r", 6), plan=pick("p", 4), channel=pick("c", 3))
    effects = sum(table[name].map(dict(zip(np.unique(table[name]), rng.normal(0, 0.25, 9)))) for name in ["region", "plan"])
    signal = table.x0 + 0.5 * table.x1 - 0.4 * table.x2.abs() + 0.01 * (table.age - 50) + effects
    return table, signal.to_numpy() - signal.mean()


def generated(name, rng):
    table, signal = features(rng, {"rare events": 150_000, "counts": 120_000}.get(name, 30_000))
    if name in ("events", "rare events"):
        logit = 1.4 * signal - 0.8 if name == "events" else signal - 4.6
        return table, rng.binomial(1, 1 / (1 + np.exp(-logit))), "binary"
    if name == "counts":
        return table, rng.poisson(0.07 * np.exp(0.5 * signal)), "counts"
    if name == "prices":
        return table, (200 * np.exp(0.25 * signal + rng.normal(0, 0.15, len(table)))).round(2), "numbers"
    logits = np.stack([1.3 * signal, -signal, 1.2 * table.x3, 0 * signal], 1)
    return table, (logits + rng.gumbel(size=logits.shape)).argmax(1), "classes"


def public(path):
    table = pd.read_csv(path)
    truth = table.y_true.to_numpy()
    table = table.drop(columns=[name for name in table if name.startswith("y_") or name == "split"])
    table = table.fillna(table.median(numeric_only=True))
    table = table.astype({name: str for name in table if table[name].dtype == bool})
    return table, truth, "binary" if truth.max() == 1 else "numbers"
