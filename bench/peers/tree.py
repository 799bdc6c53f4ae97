"""What a data scientist would write instead: pandas, and a tree of depth 4 on the errors."""

import sys

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text

frame = pd.read_csv(sys.argv[1])
errors = frame["y_true"] != frame["y_pred"]
features = pd.get_dummies(frame.drop(columns=["y_true", "y_pred", "y_score"], errors="ignore"))
tree = DecisionTreeClassifier(max_depth=4, min_samples_leaf=0.01).fit(features, errors)
print(export_text(tree, feature_names=list(features.columns)))
