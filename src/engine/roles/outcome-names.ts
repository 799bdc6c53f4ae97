import { wordsOf } from './column-names';

const meritWord =
  /^(scores?|accuracy|acc|accurate|pass|passed|passes|success|successful|succeeded|correct|correctness|match|em|ndcg|mrr|auc|precision|recall|f|bleu|chrf|rouge|rougel|meteor|comet|bertscore|iou|dice|ssim|psnr|reward|rating|quality|faithfulness|relevance|relevancy|groundedness|helpfulness|similarity|satisfaction|win|won|solved|resolved)$/;
const harmWord =
  /^(not|non|no|errors?|err|loss|risk|fail|failed|failure|wrong|toxicity|toxic|anomaly|outlier|fraud|churn|default|spam|hallucination|harm|harmful|bias|drift|severity|pain|brier|cost|latency|time|ms|seconds|wer|cer|perplexity|distance|penalty|mae|mse|rmse)$/;

/** Whether a name says that more of it is better: `accuracy` and `judge_score`, but not `risk_score`. */
export function namesMerit(name: string): boolean {
  const words = wordsOf(name);
  const isMerit = (word: string, at: number): boolean =>
    meritWord.test(word) && (word !== 'f' || words[at + 1] === '1');
  return words.some(isMerit) && !words.some((word) => harmWord.test(word));
}

/** Whether a name is that of an evaluation's verdict, good or bad. */
export const namesVerdict = (name: string): boolean =>
  namesMerit(name) || wordsOf(name).some((word) => /^(errors?|err|loss|fail|failed|wrong|wer|cer)$/.test(word));
