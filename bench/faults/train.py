"""train.py FOLDER FIRST_SEED REPEATS TABLE...: trains models with one fault each, and saves what they predict.

A case is an audit file, a file of fresh rows, and a key. For each audited row the key says whether the fault was planted
there, whether it did harm there, the loss that it added, and whether the row is in the worst leaf of a depth-3 tree on
the residuals.
"""

import json
import sys
import warnings
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from tables import generated, public

warnings.filterwarnings("ignore")
LEAST_ADDED_NATS = 30
OWN_TRUTH_DRAWS = 3


def train(learner, task, table, truth):
    """Gives the function from a table to its predictions: a column for each class, or numbers."""
    numbers = list(table.select_dtypes("number"))
    words = (OneHotEncoder(handle_unknown="ignore"), [name for name in table if name not in numbers])
    is_classes = task in ("binary", "classes")
    if learner == "LightGBM":
        settings = dict(n_estimators=120, learning_rate=0.07, num_leaves=15, min_child_samples=60, n_jobs=1, verbose=-1)
        model = LGBMClassifier(**settings) if is_classes else LGBMRegressor(objective="poisson" if task == "counts" else "l2", **settings)
        columns = make_column_transformer(words, remainder="passthrough", sparse_threshold=0)
    else:
        model = LogisticRegression(max_iter=300) if is_classes else PoissonRegressor(alpha=1e-4) if task == "counts" else Ridge()
        # Steps as well as slopes, or the model would have larger faults of its own than the one that is planted.
        few = [name for name in numbers if table[name].nunique() <= 130 and table[name].value_counts(normalize=True).max() > 0.5]
        steps = [(KBinsDiscretizer(8), numbers), (OneHotEncoder(handle_unknown="ignore"), few)]
        columns = make_column_transformer(words, (StandardScaler(), numbers), *steps)
    pipeline = make_pipeline(columns, model).fit(table, truth)
    return pipeline.predict_proba if is_classes else pipeline.predict


def subgroup(rng, table, spared):
    """One or two conditions that hold 4% to 12% of the rows."""
    while True:
        inside = np.ones(len(table), bool)
        for name in rng.choice([name for name in table if name != spared], rng.integers(1, 3), replace=False):
            column, value = table[name], table[name].iloc[rng.integers(len(table))]
            is_number = pd.api.types.is_numeric_dtype(column)
            inside &= (((column > value) if rng.random() < 0.5 else (column <= value)) if is_number else column == value).to_numpy()
        if 0.04 <= inside.mean() <= 0.12:
            return inside


def distort(rng, task, truth, prediction, upwards):
    """Another truth, and the predictions that would be right for it."""
    if task == "numbers":
        factor = 1.3 if upwards else 0.7
        return truth * factor, prediction * factor
    if task == "counts":
        return (truth + rng.poisson(prediction), 2 * prediction) if upwards else (rng.binomial(truth, 0.3), 0.3 * prediction)
    # Upwards, a share of all rows turns into class 1. Downwards, most of class 1 turns into class 0.
    share = min(0.3, 1.5 * (truth == 1).mean()) if upwards else 0.7
    moved = share * (prediction if upwards else prediction * (np.arange(prediction.shape[1]) == 1))
    right = prediction - moved
    right[:, int(upwards)] += moved.sum(1)
    return np.where((rng.random(len(truth)) < share) & (upwards | (truth == 1)), int(upwards), truth), right


def nats(task, truth, prediction, variance):
    if task == "numbers":
        return (truth - prediction) ** 2 / (2 * variance)
    if task == "counts":
        return prediction - truth * np.log(prediction)
    return -np.log(np.maximum(prediction[np.arange(len(truth)), truth], 1e-9))


def harmed(inside, prediction, right):
    """A model spreads biased labels beyond their rows. Adds the rows that they moved at least half as far, the same way."""
    moved = np.log(prediction[:, 1] / right[:, 1] * (1 - right[:, 1]) / (1 - prediction[:, 1])) if right.ndim > 1 else prediction - right
    usual = moved[inside].mean()
    return inside | (moved * usual > usual**2 / 2)


def worst_leaf(task, table, truth, prediction):
    is_classes = task in ("binary", "classes")
    residuals = (np.eye(prediction.shape[1])[truth] if is_classes else truth[:, None]) - prediction.reshape(len(truth), -1)
    columns = pd.get_dummies(table)
    leaves = DecisionTreeRegressor(max_depth=3, min_samples_leaf=0.01, random_state=0).fit(columns, residuals).apply(columns)
    return leaves == max(np.unique(leaves), key=lambda leaf: (residuals[leaves == leaf].sum(0) ** 2).sum() / (leaves == leaf).sum())


def save(path, task, table, truth, prediction):
    if task == "binary":
        outputs = dict(y_pred=prediction.argmax(1), y_score=prediction[:, 1].round(6))
    elif task == "classes":
        outputs = dict(y_pred=prediction.argmax(1), **{f"prob_{index}": column.round(6) for index, column in enumerate(prediction.T)})
    else:
        outputs = dict(y_pred=prediction.round(6))
    table.assign(y_true=truth, **outputs).to_csv(path, index=False)


def faulty(rng, fault, learner, task, table, truth, is_training, clean):
    """The rows of the fault, the features as saved, the truth, the predictions, and what they should have been."""
    right = clean(table)
    strongest = table.select_dtypes("number").corrwith(pd.Series(right if right.ndim == 1 else right[:, 1])).abs().idxmax()
    inside = subgroup(rng, table, strongest if fault == "wrong feature" else None)
    if fault == "wrong feature":
        served = table.copy()
        served.loc[inside, strongest] = table[strongest].quantile(rng.choice([0.05, 0.95]), interpolation="nearest")
        return inside, table, truth, clean(served), right
    other, adapted = distort(rng, task, truth, right, upwards=rng.random() < 0.5)
    other = np.where(inside, other, truth)
    if fault == "biased labels":
        return inside, table, truth, train(learner, task, table[is_training], other[is_training])(table), right
    return inside, table, other, right, np.where(inside if right.ndim == 1 else inside[:, None], adapted, right)


def own_truths(rng, task, table, truth, clean):
    """Models that cannot be improved: the truth is drawn from their own output."""
    output = clean(table)
    if task == "numbers":
        output = np.maximum(output, truth.mean() / 10)
        yield "even noise", output + rng.normal(0, (truth - output).std(), len(truth)), output
        yield "percentage noise", output * np.exp(rng.normal(0, 0.25, len(truth))), output
    elif task == "counts":
        yield "plain", rng.poisson(output), output
    else:
        drawn = (output.cumsum(1)[:, :-1] < rng.random((len(truth), 1))).sum(1)
        yield "plain", drawn, output
        weighted = output / output.mean(0) * np.where(np.arange(output.shape[1]) == 1, 2, 1)
        yield "class-weighted", drawn, weighted / weighted.sum(1, keepdims=True)


def cases(folder, source, seed):
    name = Path(source).stem
    rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
    table, truth, task = public(source) if source.endswith(".csv") else generated(source, rng)
    part = rng.integers(0, 3, len(table))
    is_training, audited, fresh = part == 0, part == 1, part == 2
    for learner in ("LightGBM", "linear"):
        clean = train(learner, task, table[is_training], truth[is_training])
        variance = (truth - clean(table))[audited].var() if task == "numbers" else 1
        about = dict(table=name, task=task, learner=learner)
        for fault in ("wrong feature", "biased labels", "shifted truth"):
            inside, saved, seen, prediction, right = faulty(rng, fault, learner, task, table, truth, is_training, clean)
            added = (nats(task, seen, prediction, variance) - nats(task, seen, right, variance))[audited]
            if added[inside[audited]].sum() < LEAST_ADDED_NATS:
                yield dict(about, isSlight=True)
                continue
            stem = f"{folder}/{name} {learner} {fault} {seed}"
            for suffix, rows in (("", audited), (" fresh", fresh)):
                save(f"{stem}{suffix}.csv", task, saved[rows], seen[rows], prediction[rows])
            peer = worst_leaf(task, saved[audited], seen[audited], prediction[audited])
            key = dict(planted=1 * inside[audited], harmed=1 * harmed(inside, prediction, right)[audited], added=added, peer=1 * peer)
            pd.DataFrame(key).to_csv(f"{stem} key.csv", index=False, float_format="%.5f")
            yield dict(about, stem=stem, fault=fault)
        for draw in range(OWN_TRUTH_DRAWS):
            for noise, drawn, output in own_truths(rng, task, table, truth, clean):
                stem = f"{folder}/{name} {learner} {noise} {seed} {draw}"
                save(f"{stem}.csv", task, table[audited], drawn[audited], output[audited])
                yield dict(about, stem=stem, noise=noise)


if __name__ == "__main__":
    folder, first_seed, repeats, *sources = sys.argv[1:]
    seeds = range(int(first_seed), int(first_seed) + int(repeats))
    print(json.dumps([case for source in sources for seed in seeds for case in cases(folder, source, seed)]))
