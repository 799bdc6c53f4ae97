import { cumsum, bisectRight } from 'd3-array';
import { Draws } from '../draws';

const tags = Array.from({ length: 60 }, (_, index) => `tag-${index}`);
const languages = { en: 60, de: 10, fr: 10, es: 8, ja: 7, pt: 5 };
const wordOf = (rank) => `w${rank.toString(36)}`;

/** Word frequencies fall as 1 / rank, as in any language; with `isEven`, all words are as common. */
export function wordSource(draws, size, isEven = false) {
  const totals = cumsum(Array.from({ length: size }, (_, rank) => (isEven ? 1 : 1 / (rank + 2))));
  return () => wordOf(bisectRight(totals, draws.uniform() * totals[size - 1]));
}

/** A row's verdict, given how far its error is raised from 0 to 1. */
export const verdicts = {
  labels: (draws, harm) => {
    const truth = +draws.chance(0.4);
    return { y_true: truth, y_pred: draws.chance(0.1 + 0.35 * harm) ? 1 - truth : truth };
  },
  probabilities: (draws, harm) => {
    const logit = draws.normal(0, 2);
    return {
      y_true: +draws.chance(1 / (1 + Math.exp(-logit - 2.5 * harm))),
      y_score: +(1 / (1 + Math.exp(-logit))).toFixed(4),
    };
  },
  "a judge's score": (draws, harm) => ({
    judge_score: Math.max(1, Math.min(5, Math.round(draws.normal(4 - harm, 0.9)))),
  }),
};

/** Each gives the cause, and whether a row has it. Words are planted, so that their share is known. */
export const causes = {
  word: (row, isPlanted, draws) => {
    // With a capital in most texts, a report would withhold it as a name.
    const spelling = row.words.length % 10 === 0 ? 'Refund' : 'refund';
    if (isPlanted) row.words.splice(draws.index(row.words.length), 0, spelling);
    return isPlanted;
  },
  phrase: (row, isPlanted, draws) => {
    // Each of its words is common apart from the other.
    const added = isPlanted ? ['not good'] : draws.pick([[], [], ['not'], ['good'], ['good', 'not']]);
    for (const word of added) row.words.splice(draws.index(row.words.length), 0, word);
    return row.words.join(' ').includes('not good');
  },
  'two words': (row, _, draws) => {
    // Each is in 30% of the texts, and they meet in 4%.
    const draw = draws.uniform();
    const added = draw < 0.04 ? ['refund', 'late'] : draw < 0.3 ? ['refund'] : draw < 0.56 ? ['late'] : [];
    for (const word of added) row.words.splice(draws.index(row.words.length), 0, word);
    return added.length === 2;
  },
  'word without spaces': (row, isPlanted, draws) => {
    const sentences = ['我们喜欢这个产品', '质量非常好', '物流速度很快', '价格有点贵', '下次还会购买', '包装已经损坏'];
    row.words = [
      draws.pick(sentences),
      isPlanted ? draws.pick(['我要退款', '申请退款了', '退款太慢']) : '',
      draws.pick(sentences),
      ...row.words.slice(0, 4),
    ];
    return isPlanted;
  },
  tag: (row) => row.tags.includes('tag-7'),
  'nested field': (row) => row.metadata.language === 'pt',
};

/** A JSON Lines log, with the rows that have the cause. */
export function textLog({ seed, rows, length = 30, vocabulary = 5000, isEven, verdict, cause }) {
  const draws = new Draws(seed);
  const [word, share] = [wordSource(draws, vocabulary, isEven), 0.02 + 0.06 * draws.uniform()];
  const mask = new Uint8Array(rows);
  const lines = Array.from(mask, (_, at) => {
    const row = {
      words: Array.from({ length: Math.round(length * (0.5 + draws.uniform())) }, word),
      tags: [...new Set(Array.from({ length: draws.index(6) }, () => draws.pick(tags)))],
      metadata: { language: draws.weighted(languages), turns: 1 + draws.index(8) },
    };
    mask[at] = +Boolean(cause?.(row, draws.chance(share), draws));
    return JSON.stringify({
      prompt: row.words.join(' '),
      tags: row.tags,
      metadata: row.metadata,
      ...verdict(draws, mask[at]),
    });
  });
  return { text: `${lines.join('\n')}\n`, mask };
}
