import assert from 'node:assert/strict';
import fc from 'fast-check';
import { codeBlocksOf } from '../../../src/code-scan/code-blocks';
import { locateFiles, pathAsWritten } from '../../../src/code-scan/locate-file';
import { mainMention, pathMentions } from '../../../src/code-scan/path-mentions';
import { scanBlock } from '../../../src/code-scan/scan-block';

const project = [
  'nb/p.csv',
  'nb/out/p.csv',
  'nb/out/predictions_rf.csv',
  'nb/out/run_1.csv',
  'nb/out/run_2.csv',
  'nb/spark_out/part-00000.csv',
  "nb/it's é.csv",
  'nb/both.csv',
  'both.csv',
  'top.parquet',
  'results/deep/only.csv',
  'a/twin.csv',
  'b/twin.csv',
].map((path) => `/proj/${path}`);
const disk = [...project, '/data/outside.csv', '/home/me/mine.csv'];
const places = { folder: '/proj/nb', root: '/proj', home: '/home/me' };
const files = {
  exists: async (path) => disk.some((file) => file === path || file.startsWith(`${path}/`)),
  list: async (folder) => [
    ...new Set(disk.filter((file) => file.startsWith(folder)).map((file) => file.slice(folder.length).split('/')[0])),
  ],
  tables: async () => project,
};

async function mentionsIn(cells, languageId) {
  const texts = [cells].flat();
  const mentions = pathMentions(texts.flatMap((text) => codeBlocksOf(text, languageId)).map(scanBlock));
  const located = await Promise.all(
    mentions.map(async (mention) => (await locateFiles(mention, places, files)).map((file) => ({ ...mention, file }))),
  );
  return located.flat();
}

const out = 'nb/out/p.csv';
const named = 'nb/out/predictions_rf.csv';

// Code (a list is a notebook's cells), the file that it means, and the text that is marked where that is worth checking.
const forms = {
  python: [
    ['df.to_csv("p.csv", index=False)', 'nb/p.csv', '"p.csv"'],
    ["df.to_csv(path_or_buf='./out/p.csv')", out, "'./out/p.csv'"],
    ['df.to_csv(r"out\\p.csv")', out],
    ['df.to_csv("out\\\\p.csv")', out],
    ["df.to_csv('it\\'s é.csv')", "nb/it's é.csv"],
    ['OUT = "out"\ndf.to_csv(os.path.join(\n    OUT,  # where\n    "p.csv",\n))', out],
    ['OUT = "out"\r\ndf.to_csv(os.path.join(\r\n    OUT,\r\n    "p.csv",\r\n))\r\n', out],
    ['out_dir = Path("out")\ndf.to_csv(out_dir / "p.csv")', out, 'out_dir / "p.csv"'],
    ['df.to_csv(Path(__file__).resolve().parent.parent / "top.parquet")', 'top.parquet'],
    ['df.to_csv(os.path.join(os.path.dirname(__file__), "p.csv"))', 'nb/p.csv'],
    ['df.to_csv(str(Path.cwd().joinpath("out", "p.csv")))', out],
    ['OUT = "out"; name = "rf"\ndf.to_csv(f"{OUT}/predictions_{name}.csv")', named],
    ['OUT = "out"\nfor name in models:\n    df.to_csv(f"{OUT}/predictions_{name}.csv")', named],
    ['n = 2\ndf.to_csv(f"out/run_{n}.csv")', 'nb/out/run_2.csv'],
    ['OUT = "out/"\ndf.to_csv(OUT + "p" + ".csv")', out],
    ['df.to_csv("out/" "p.csv")', out],
    ['df.to_csv("%s/run_%d.csv" % ("out", 1))', 'nb/out/run_1.csv'],
    ['df.to_csv("{}/run_{n}.csv".format("out", n=2))', 'nb/out/run_2.csv'],
    [['PATH = "out/p.csv"', 'x = 1', 'df.to_csv(PATH)'], out, 'PATH'],
    [['PATH = "old.csv"', 'PATH: str = "p.csv"', 'df.to_csv(PATH)'], 'nb/p.csv'],
    ['OUT = "out"\ndef f(OUT):\n    OUT = "x"\ndf.to_csv(f"{OUT}/p.csv")', out],
    ['def main(path="out/p.csv"):\n    df.to_csv(path)', out, 'path'],
    ['df.write_csv("p.csv")', 'nb/p.csv'],
    ['df.to_parquet("../top.parquet")', 'top.parquet'],
    ['df.write.mode("overwrite").csv("spark_out/", header=True)', 'nb/spark_out'],
    ['save_predictions(model, X, "out/p.csv")', out],
    ['config = {"output": "out/p.csv"}', out],
    ['pd.read_parquet("top.parquet")', 'top.parquet'],
    ['pd.read_csv("both.csv")', 'nb/both.csv'],
    ['pd.read_csv("/data/outside.csv")', '/data/outside.csv'],
    ['pd.read_csv("~/mine.csv")', '/home/me/mine.csv'],
    ['df.to_csv("/content/drive/MyDrive/proj/out/p.csv")', out],
    ['df.to_csv(r"C:\\Users\\me\\deep\\only.csv")', 'results/deep/only.csv'],
    ['df.to_csv("/elsewhere/b/twin.csv")', 'b/twin.csv'],
    ['df.to_csv(args.out / "only.csv")', 'results/deep/only.csv'],
    ['df.to_csv(args.out + "only.csv")', 'results/deep/only.csv'],
    ['%matplotlib inline\n!pip install x\n%time df.to_csv("p.csv")', 'nb/p.csv', '"p.csv"'],
    ['%%time\nx = = 1\ndf.to_csv("p.csv")\nif', 'nb/p.csv'],

    ['# df.to_csv("p.csv")', null],
    ['x = 1  # see "p.csv"', null],
    ['"""Writes p.csv"""\n"p.csv"', null],
    ['"""\ndf.to_csv("p.csv")\n"""', null],
    ['print("saved to p.csv")', null],
    ['!cp "p.csv" /tmp', null],
    ['%%bash\ncat("p.csv")', null],
    ['df.to_csv("missing.csv")', null],
    ['df.to_csv("only.csv")', null],
    ['df.to_csv("p.csv.bak")', null],
    ['df.to_csv(os.path.join("other", "p.csv"))', null],
    ['df.to_csv(f"out/run_{n}.csv")', null],
    ['n = 1\nfor n in ns:\n    pd.read_csv(f"out/run_{n}.csv")', null],
    ['for epoch in epochs:\n    df.to_csv(f"out/run_{stamp}.csv")', null],
    ['for name in names:\n    df.to_csv(f"{name}.csv")', null],
    ['def main(out):\n    df.to_csv(out + "twin.csv")', null],
    ['df.to_csv(f"{name}.csv")', null],
    ['df.to_csv(folder / "twin.csv")', null],
    ['df.to_csv("/elsewhere/twin.csv")', null],
    ['pd.read_csv("https://example.org/out/p.csv")', null],
    ['os.makedirs("spark_out")', null],
  ],
  r: [
    ['write.csv(x, file = "p.csv", row.names = FALSE)', 'nb/p.csv', '"p.csv"'],
    ['out.dir <- "out"\nif (save) {\n  readr::write_csv(x,\n    file.path(out.dir, "p.csv"))\n}', out],
    ['x %>%\n  mutate(a = 1) |>\n  write_csv(here::here("both.csv"))', 'both.csv'],
    ['x <- read.csv(here("nb", "out", "p.csv"))', out],
    ['m <- "rf"\nfwrite(x, paste0("out/predictions_", m, ".csv"))', named],
    ['write.csv(x, paste("out", "p.csv", sep = "/"))', out],
    ['n <- 2\nwrite.csv(x, sprintf("out/run_%d.csv", n))', 'nb/out/run_2.csv'],
    ['f <- function(x) {\n  m <- lm(y ~ ., data = x[, -1])\n  write.csv(x$a, "p.csv")\n}', 'nb/p.csv'],
    ['# write.csv(x, "p.csv")', null],
    ['write.csv(x, file.path("other", "p.csv"))', null],
  ],
  quarto: [
    [
      '# A\n\n```{r setup}\nd <- "out"\n```\ntext\n```{r}\n#| echo: false\nwrite.csv(x, file.path(d, "p.csv"))\n```\n',
      out,
      'file.path(d, "p.csv")',
    ],
    ['```{python}\r\ndf.to_csv("p.csv")\r\n```', 'nb/p.csv', '"p.csv"'],
    ['Call write.csv(x, "p.csv").\n```r\nwrite.csv(x, "p.csv")\n```', null],
  ],
};

for (const [languageId, cases] of Object.entries(forms)) {
  describe(`paths in ${languageId}`, () => {
    for (const [code, expected, marked] of cases) {
      it(`${JSON.stringify(code)} means ${expected ?? 'no file'}`, async () => {
        const mention = mainMention(await mentionsIn(code, languageId));
        assert.equal(mention?.file.replace('/proj/', '') ?? null, expected);
        if (marked) assert.equal([code].flat().at(-1).slice(mention.start, mention.end), marked);
      });
    }
  });
}

describe('code that writes a file for each model', () => {
  const runs = ['nb/out/run_1.csv', 'nb/out/run_2.csv'];
  const series = [
    ['python', 'n = 1\nfor n in ns:\n    df.to_csv(f"out/run_{n}.csv")', runs],
    [
      'python',
      'for i, (n, m) in enumerate(models.items()):\n    slug = n.lower()\n    p = OUT / f"run_{slug}.csv"\n    df.to_csv(p)',
      runs,
    ],
    ['python', 'for m in models:\n    df.to_csv("out/run_%s.csv" % type(m).__name__)', runs],
    ['python', 'def save(name):\n    df.to_csv(f"out/run_{name}.csv")', runs],
    ['python', 'for name in names:\n    df.to_csv(f"../{name}/twin.csv")', ['a/twin.csv', 'b/twin.csv']],
    ['python', 'for name in names:\n    df.to_csv(f"out/{name}.csv")', [out, named, ...runs]],
    ['r', 'for (n in names(models)) {\n  write.csv(x, paste0("out/run_", n, ".csv"))\n}', runs],
  ];
  for (const [languageId, code, expected] of series)
    it(JSON.stringify(code), async () => {
      const written = (await mentionsIn(code, languageId)).filter(({ role }) => role === 'write');
      assert.deepEqual(
        written.map(({ file }) => file.replace('/proj/', '')),
        expected,
      );
    });
});

describe('the path that new code reads', () => {
  const spellings = [
    ['df.to_csv(os.path.join("out", "p.csv"))', 'out/p.csv'],
    ['df.to_csv("top.parquet")', 'top.parquet'],
    ['df.to_csv(r"..\\top.parquet")', '../top.parquet'],
    ['df.to_csv("~/mine.csv")', '~/mine.csv'],
    ['df.to_csv("/content/drive/proj/out/p.csv")', '/content/drive/proj/out/p.csv'],
    ['for n in ns:\n    df.to_csv(f"out/run_{n}.csv")', 'out/run_2.csv'],
    ['df.to_csv(args.out / "only.csv")', '/proj/results/deep/only.csv'],
    ['df.to_csv(Path(__file__).parent / "p.csv")', '/proj/nb/p.csv'],
    ['df.to_csv(here("both.csv"))', '/proj/both.csv'],
  ];
  for (const [code, expected] of spellings)
    it(`is ${expected} for ${JSON.stringify(code)}`, async () => {
      const { path, file } = mainMention(await mentionsIn(code, 'python'));
      assert.equal(pathAsWritten(path, file), expected);
    });
});

describe('what code does with a path', () => {
  const uses = [
    ['python', 'old = pd.read_csv("p.csv")\nnew.to_csv("p.csv")\npd.read_csv("p.csv")', ['write', 'pandas']],
    ['python', 'print("p.csv")\nscored = pl.read_csv("p.csv")', ['read', 'polars']],
    ['python', 'n = pd.read_csv("p.csv").shape', ['read', 'pandas']],
    ['python', 'scored.write_csv("p.csv")', ['write', 'polars']],
    ['python', 'scored.coalesce(1).write.csv("spark_out")', ['write', 'spark']],
    ['python', 'with open("p.csv", "w") as f: pass', ['write', undefined]],
    ['r', 'write.csv(my.preds, "p.csv")', ['write', 'r']],
    ['r', 'path <- "p.csv"\nx |> write.csv(path, row.names = FALSE)', ['write', 'r']],
  ];
  for (const [languageId, code, expected] of uses) {
    it(JSON.stringify(code), async () => {
      const { role, library } = mainMention(await mentionsIn(code, languageId));
      assert.deepEqual([role, library], expected);
    });
  }

  it('copes with code that is half typed', () => {
    const code = Object.values(forms).flatMap((cases) => cases.flatMap(([cells]) => cells));
    const half = fc.tuple(fc.constantFrom(...code), fc.nat(60), fc.nat(20));
    const property = fc.property(half, fc.constantFrom('python', 'r'), ([whole, from, length], language) => {
      const text = whole.slice(0, from) + whole.slice(from + length);
      for (const { start, end } of pathMentions([scanBlock({ language, text, offset: 0 })])) {
        assert.ok(start < end && start < text.length);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
