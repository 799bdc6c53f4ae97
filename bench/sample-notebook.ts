const cells: [kind: 'markdown' | 'code', source: string][] = [
  [
    'markdown',
    `# Loan default model

\`loans.csv\` holds 8,000 generated loans, whether each defaulted, and a model's predictions. Right-click it and choose
**Audit Predictions**: the findings also appear in this notebook, where the code names the file and its columns.`,
  ],
  [
    'code',
    `import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import KFold

loans = pd.read_csv("loans.csv")
loans.head()`,
  ],
  [
    'code',
    `features = [
    "age",
    "income",
    "credit_score",
    "employment",
    "amount",
    "term",
    "purpose",
    "region",
]
X = pd.get_dummies(loans[features])
y = loans["actual"]`,
  ],
  ['markdown', 'Each loan is scored by a model that did not see it in training.'],
  [
    'code',
    `model = HistGradientBoostingClassifier(max_depth=4, random_state=0)

for train, test in KFold(5, shuffle=True, random_state=0).split(X):
    model.fit(X.iloc[train], y.iloc[train])
    loans.loc[test, "predicted"] = model.predict(X.iloc[test])
    loans.loc[test, "probability"] = model.predict_proba(X.iloc[test])[:, 1].round(3)

print(f"Accuracy: {(loans['predicted'] == y).mean():.1%}")`,
  ],
  ['markdown', "Set `SAVE` to replace the sample's predictions with those from this run, and watch the audit change."],
  [
    'code',
    `SAVE = False

if SAVE:
    loans.to_csv("loans.csv", index=False)`,
  ],
];

export function sampleNotebook(): string {
  const notebook = {
    cells: cells.map(([kind, source], index) => ({
      cell_type: kind,
      ...(kind === 'code' && { execution_count: null }),
      id: `cell-${index + 1}`,
      metadata: {},
      ...(kind === 'code' && { outputs: [] }),
      source: source.split(/(?<=\n)/),
    })),
    metadata: {
      kernelspec: { display_name: 'Python 3', language: 'python', name: 'python3' },
      language_info: { name: 'python' },
    },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}
