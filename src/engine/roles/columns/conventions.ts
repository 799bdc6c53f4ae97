/** These count what an output shares with a reference text. */
const overlapMetrics = 'bleu sacrebleu codebleu gleu chrf rouge rougel rougelsum';
/** Of text generation, retrieval, speech, images and segmentation: higher is better. */
const goodMetrics = `${overlapMetrics} bleurt bertscore bartscore moverscore faithfulness relevancy groundedness ndcg dcg mrr bpref
  rprec pesq stoi estoi sisdr sisnr visqol polqa dnsmos utmos nisqa ssim msssim fsim psnr vmaf clipscore iou miou`;
/** The same, where lower is better. */
const badMetrics = 'wer cer lpips niqe brisque hd95 assd';
/** Lower is better in these too, but they have other meanings. */
const possibleBadMetrics = 'ter mcd fad ppl hausdorff';
const correctness = `correct correctly correctness right hit hits match richtig korrekt treffer acierto acerto correcto correcta correto
  corretto juste goed benar dogru poprawny верно правильно 正确 正確 命中 正誤 정답`;

/** What people mean by a word in a column's name. Words are in lower case, without accents. */
export const wordsBySense = {
  sureTruth: `true truth truths actual actuals gt groundtruth observed wahr tatsachlich istwert vrai vraie reel reelle
    verite observe verdadero verdadeiro observado vero reale osservato werkelijk rzeczywista gercek aktual sebenarnya
    факт истина 真实 真實 实际 實際 正解 実測 実績 실제`,
  usualTruth: `label labels target targets y expected gold obs real reference measured experimental ist ziel zielwert cible etiquette
    etiqueta objetivo rotulo alvo метка 标签 ラベル`,
  possibleTruth: `class outcome response result correct answer clase classe klasse churn churned exited attrition
    survived default defaulted fraud fraudulent spam fake diagnosis disease stroke diabetes readmitted died death mortality
    converted purchased clicked approved recid sentiment species price sales demand rating winner`,
  /** A person's `choice` is the truth that a judge is held to. */
  person: 'human humans annotator annotated expert manual',
  choice: 'winner preference preferred choice vote pick decision annotation majority',
  surePrediction: `pred preds predict predicted prediction predictions hat oof fitted forecast forecasted forecasts
    inferred vorhersage vorhergesagt prognose predit predite prevu prevision prediccion predicho predicha pronostico
    previsto prevista previsao predicao predito predizione predetto previsione voorspelling voorspeld predykcja tahmin
    prediksi prognoza fcst schatzwert schaetzwert прогноз предсказание 预测 預測 予測 예측`,
  modelName: `xgb xgboost lgb lgbm lightgbm catboost randomforest gbm gbdt svm svc svr knn mlp logreg logistic regression
    regressor classifier lasso elasticnet adaboost boosting bayes lstm bert resnet arima prophet ensemble glm ols automl cart
    extratrees sarima sarimax arimax nbeats regresion regressao regressione regresi`,
  possiblePrediction: `model modell modele modelo fit estimate estimated est output guess decision rf lr nn dt gb nb cnn
    net tree forest ridge linear baseline champion challenger candidate llm naive persistence ets gru rnn`,
  sureScore: `prob probs proba probas probability probabilities logit logits logodds softmax sigmoid propensity
    wahrscheinlichkeit probabilite probabilidad probabilidade probabilita kans вероятность 概率 機率 確率 확률`,
  possibleScore: 'score scores p confidence conf certainty likelihood risk chance decile calibrated pd 確信度 置信度',
  /** Beside "score", these leave it a model's, as "credit" does not. */
  ofModel: 'risk anomaly outlier model decision raw calibrated decile function pos positive top max best',
  /** How sure a classifier is. */
  certainty: 'confidence conf certainty uncertainty 確信度 置信度',
  possibleCertainty: 'margin entropy gini',
  /** Beside those, these say only how it was worked out. */
  ofCertainty: 'second runner up least min gap ratio sum normalized normalised norm predictive shannon pct percent',
  spread: 'std stddev stdev stderr sd se sigma var variance uncertainty spread epistemic aleatoric',
  residual: 'residual residuals resid residuo residuos residu residuum',
  derived: `error errors err residual residuals resid diff difference delta deviation loss logloss nll mae mse ape mape wrong
    correct incorrect misclassified misclassification entropy margin uncertainty lower upper lwr upr lo hi std stddev stdev sd se sigma var
    variance interval rank percentile band bucket bin abs absolute squared pearson deviance fehler erreur residuo`,
  /** Among those, what also compares two inputs. */
  gap: 'diff difference delta',
  sum: 'total sum profit margin net balance points',
  bookkeeping: 'date time timestamp ts version uuid horizon latency',
  /** Among the last two senses, what a model may well predict. */
  predictable: 'loss time rank latency delta diff difference margin band bucket bin percentile',
  filler: `y label labels class target value values val valid test final the of is has ground clf idx index name flag wert
    valor valeur clase classe klasse 值 値`,
  /** These say how a thing is measured, and not what it is. */
  quantity: 'count amount num number n nb nr total',
  /** What is predicted often lies ahead: `next_day_close` is what `predicted_close` is about. */
  future: 'next future tomorrow tomorrows ahead forward fwd',
  period: 'hour day week month quarter year period step',
  earlier: 'old baseline base prev previous champion prod production legacy naive before benchmark',
  /** These follow a prediction closely, and yet are seldom its truth or another model. */
  decoy: 'sex gender male female lag lagged prev previous prior last rolling lower upper lwr upr',
  /** These are forecasts of a kind, and what a model is given. */
  summary: 'mean avg average median ma sma ema ewm ewma roll moving smoothed trend enc encoded is has',
  /** These say how a prediction went, or what was done about it. */
  verdict: `ok miss matches matched agree agrees equal same success pass passed fail failed mistake
    accurate acc accuracy point points pts credit reward tp fp fn tn action decision verdict alert flagged
    recommendation recommended suggested thousands millions rounded ${correctness} 判定 ○ ✓ ✔ ✗ ✘`,
  correctness,
  /** Beside those, these say only how strictly it was judged. */
  leniency: `in at within any one off by nearly almost partially adjacent lenient loose relaxed approx direction
    directional dir sign 是否 여부`,
  /** A truth as it was before it was cut into classes. */
  finerTruth: 'quality grade stars score status category cat type stage severity reason original raw',
  merit: `score scores accuracy acc accurate pass passed passes success successful succeeded correct correctness match em
    ${goodMetrics} auc precision recall f1 meteor comet dice dsc reward rating quality
    relevance helpfulness similarity satisfaction win won solved resolved
    coherence fluency adherence conciseness completeness factuality utilization harmlessness
    puntuacion puntaje calificacion valoracion bewertung gesamtbewertung punktzahl bestanden notation pontuacao
    avaliacao punteggio valutazione`,
  /** More of these is better too, but they are no verdict on a model. */
  gain: `converted conversion conversions clicked ctr purchased retained retention renewed revenue profit csat nps engagement
    uptime`,
  failure: `error errors err loss fail failed wrong incorrect ${badMetrics} fehler erreur erreurs errores erro erros errore
    errori`,
  harm: `not non no risk failure toxicity toxic anomaly outlier fraud churn default spam hallucination harm harmful bias
    drift severity pain brier cost latency time ms seconds perplexity distance penalty mae mse rmse noise ${possibleBadMetrics}
    harmfulness maliciousness hallucinated unsafe refusal violation jailbreak riesgo risiko risque risco rischio
    toxicidad toxizitat toxizitaet toxicite toxicidade tossicita alucinacion halluzination alucinacao allucinazione`,
  cost: 'cost costs penalty regret kosten coste costo custo cout',
  denial: 'not non no without free',
  /** Only an evaluation gives a column such a name. */
  sureMetric: `${goodMetrics} ${badMetrics} hallucination hallucinated`,
  overlapMetric: `${overlapMetrics} meteor wer cer ter`,
  /** Between 0 and 1, and where nothing is left to predict, these are an evaluation's too. */
  likelyMetric: 'correct correctness accuracy acc em f1 dice dsc comet meteor precision recall',
  /** In a log, these are scores as well, as is any merit. */
  possibleMetric: `grade verdict judgment judgement toxicity harmfulness maliciousness perplexity loss failed wrong
    incorrect nota note voto veredicto urteil veredito verdetto correcto korrekt correto corretto 正确 正確 mos sdr cider
    sari jaccard ${possibleBadMetrics}`,
  judge: `judge judged grader grading evaluator critic juez evaluador bewerter juge evaluateur juiz avaliador giudice
    valutatore`,
  /** Beside "score" or "time", these leave it a fact of the case. */
  ofCase: `prompt question query input inputs instruction source src context contexts metadata meta vars doc difficulty
    complexity priority credit customer user max limit pregunta consulta instruccion entrada frage anfrage anweisung
    eingabe requete consigne pergunta instrucao domanda istruzione contexto kontext contexte contesto dificultad
    schwierigkeit difficulte dificuldade difficolta`,
  /** Beside "score", these say what is scored or who scored it, and not whose score it is. */
  criterion: 'answer response output human overall total final mean avg norm exact strict loose semantic string is',
  prompt: `prompt question instruction problem query input inputs pregunta consulta instruccion entrada frage anfrage
    anweisung eingabe requete consigne pergunta instrucao domanda istruzione`,
  answer: `output outputs response responses completion completions generation generated reply answer extracted
    hypothesis respuesta salida antwort modellantwort ausgabe reponse sortie resposta saida risposta`,
  commentary: `reasoning rationale justification explanation critique thinking thought thoughts cot justificacion
    explicacion razonamiento begrundung begruendung erklarung erklaerung explication raisonnement justificativa
    justificacao explicacao raciocinio giustificazione spiegazione motivazione ragionamento`,
  /** In a log, these tell how the model's run went. */
  ofRun:
    'latency elapsed runtime cost finish stop refusal refused error exception trace reason feedback confidence logprob logprobs',
  llm: 'gpt chatgpt claude llama gemini gemma mistral mixtral qwen deepseek grok kimi',
  later: 'new candidate challenger next after treatment tuned finetuned',
  /** Values of a verdict. */
  passing: `pass passed correct success right good correcto correcta aprobado richtig korrekt bestanden correcte
    reussi correto correta corretto corretta`,
  failing: `fail failed incorrect failure wrong bad error partial incorrecto incorrecta falsch inkorrekt incorrecte
    faux incorreto incorreta errado errato errata sbagliato`,
  /** These start a verdict that is no pass: `partially correct`. */
  shortOf: 'not partial partially partly mostly parcial parcialmente teilweise partiellement parzialmente',
  /** A column that is so named, and tells the passes from the failures, restates them. */
  ofVerdict:
    'result results outcome status verdict failure failures issues exit log stderr resultado ergebnis resultat risultato esito',
  /** Beside "answer", these make it the truth. */
  ideal: `ideal golden esperada correcta referencia erwartete richtige korrekte referenz attendue bonne correcte correta attesa
    corretta riferimento`,
  /** Beside "answer", these only describe it. */
  ofAnswer: `id type format kind category language lang style len length token tokens words chars count time ms s tipo typ
    formato categoria kategorie categorie idioma sprache langue lingua`,
  /** In a log, sentences under such a name are a judge's. */
  remark: 'reason reasons feedback razon motivo grund raison razao ragione',
};

export type Sense = keyof typeof wordsBySense;

/** How a tool names its columns. */
export interface Tool {
  readonly name: string;
  readonly truth?: RegExp;
  readonly prediction?: RegExp;
  /** Probabilities; where they are none, another tool wrote the file. */
  readonly score?: RegExp;
  /** Outputs that are neither. */
  readonly part?: RegExp;
  /** Predictions if the values say so: for a `suspect`, they must say it clearly. */
  readonly likely?: RegExp;
  readonly suspect?: RegExp;
  /** The tool wrote the file if each of these fits some column's name. Without any, its names mean the same anywhere. */
  readonly signs?: readonly RegExp[];
  /** Its score is the confidence in the predicted class. */
  readonly hasConfidence?: true;
  /** Its names are a letter, an underscore and then another column's name. */
  readonly prefixesTruth?: true;
  /** Its names hold only where no other is plainly a prediction's. */
  readonly isFallback?: true;
  /** A column that bounds are named after is a model's, however badly it does. */
  readonly boundsModels?: true;
  /** It writes the truth, where it has one, just before this column. */
  readonly afterTruth?: RegExp;
  /** A score that leaves the range of a probability is on the scale of the link. */
  readonly logit?: RegExp;
  /** Where neither class means yes, the event is that of the first of these columns. */
  readonly firstIsEvent?: RegExp;
}

// prettier-ignore
/** Where two tools claim a column, the earlier has it. */
export const tools: readonly Tool[] = [
  { name: 'PyCaret 3', afterTruth: /^prediction_label$/ },
  { name: 'PyCaret 2', signs: [/^Label$/, /^Score(_.+)?$/], isFallback: true, hasConfidence: true, prediction: /^Label$/, score: /^Score(_.+)?$/ },
  { name: 'PyCaret 2, numbers', isFallback: true, likely: /^Label$/ },
  { name: 'statsmodels', signs: [/^mean_(se|ci_lower)$/], prediction: /^(predicted_)?mean$/, part: /^mean_se$/ },
  { name: 'R, predict', signs: [/^lwr$/, /^upr$/], prediction: /^fit$/, part: /^se\.fit$/ },
  { name: 'broom', part: /^\.(hat|sigma|cooksd|se\.fit|resid|std\.resid|innov)$/, logit: /^\.fitted$/ },
  { name: 'tidymodels', firstIsEvent: /^\.pred_(?!class$)/ },
  { name: 'fable', signs: [/^\.model$/], prediction: /^\.mean$/ },
  { name: 'mlr', signs: [/^truth$/, /^response$/, /^(prob\..+|row_ids|id|se)$/], isFallback: true, prediction: /^response$/, part: /^se$/ },
  { name: 'mlr, bare', signs: [/^truth$/], isFallback: true, likely: /^response$/ },
  { name: 'Prophet', signs: [/^yhat\d*$/, /^trend$/], part: /^(trend|daily|weekly|yearly|holidays|season_\w+|(additive|multiplicative)_terms|extra_regressors_\w+)(_lower|_upper)?$/ },
  { name: 'SAS', prefixesTruth: true, signs: [/^P_/, /^I_/], prediction: /^I_/, score: /^P_/, part: /^[FURVQ]_/ },
  { name: 'SAS, numbers', prefixesTruth: true, likely: /^P_/ },
  { name: 'SPSS Modeler', prediction: /^\$(X[FR]|[A-Z]|KNN)\d*-/, score: /^\$\w*P\d*-/, part: /^\$\w+-/ },
  { name: 'JMP', prediction: /^Most Likely /, part: /^Lin\[/ },
  { name: 'Aequitas', signs: [/^label_value$/, /^score$/], isFallback: true, truth: /^label_value$/, prediction: /^score$/ },
  { name: 'a normal forecast', signs: [/^mu$/, /^(sigma|std|sd)$/], likely: /^mu$/, isFallback: true, part: /^(sigma|std|sd|z|nll)$/ },
  { name: 'top k', signs: [/^top_?1(_label|_class)?$/, /^top_?2/], isFallback: true, prediction: /^top_?1(_label|_class)?$/, part: /^top_?[2-9]/ },
  { name: 'Nixtla', signs: [/^unique_id$/, /^ds$/, /^y$/], truth: /^y$/, boundsModels: true, part: /-median$/, suspect: /./ },
  { name: 'scikit-learn', signs: [/^(y[ _.]?(true|test)|gt|ground[ _]?truth)$/i], suspect: /./ },
];

/** How an evaluation tool names the columns of its log, once nested fields are flattened. */
export interface LogTool {
  readonly name: string;
  /** The tool wrote the file if each of these fits some column's name. */
  readonly signs: readonly RegExp[];
  /** Scores, besides those that any log may have. */
  readonly scores?: RegExp;
  /** The score that sums the others up, or one for each model. */
  readonly main?: RegExp;
  /** What the model or a judge wrote, and what was measured of the run. */
  readonly written?: RegExp;
  /** What only repeats other columns, or numbers the rows. */
  readonly bookkeeping?: RegExp;
  /** It tells apart several scorings of one output, of which one is to be audited, as a model is. */
  readonly variants?: RegExp;
}

// prettier-ignore
export const logTools: readonly LogTool[] = [
  { name: 'ragas', signs: [/^user_input$/, /^(response|retrieved_contexts)$/], scores: /^(noise_sensitivity|string_present)|sql_equivalence/,
    written: /^(multi_responses|retrieved_context(s|_ids))$/ },
  { name: 'MLflow', signs: [/\/(v\d+\/score|justification)$/], scores: /\/score$/, written: /^(outputs|token_count|latency)$/ },
  { name: 'MLflow, GenAI', signs: [/\/value$/, /\/rationale$|^trace_id$/], scores: /^(?!expected).*\/value$/, written: /\/(rationale|error_message|error_code)$/ },
  { name: 'promptfoo', signs: [/^testIdx$/, /^promptIdx$/], main: /^score$/, scores: /^namedScores\./,
    written: /^(response|gradingResult|tokenUsage)(\.|$)|^(failureReason|error)$/,
    bookkeeping: /^(testIdx|promptIdx|promptId|prompt\.(raw|id)|testCase\.(vars|assert)(\..*)?)$/ },
  // Each provider and prompt has its output under `[provider] prompt`, and then the same columns again: `Score`, `Score.1`.
  { name: 'promptfoo, CSV', signs: [/^Status$/, /^Named Scores\b/, /^Grader Reason$/], main: /^Score(\.\d+)?$/, scores: /^(Named Scores\.|Metric: )/,
    written: /^\[.+\] |^(Reasoning|Status|Named Scores|Grader Reason|Comment|Messages|Redteam(Tree)?History|sessionIds?)(\.|$)/ },
  { name: 'Inspect', signs: [/^scores\..+\.value$/], scores: /^scores\..+\.value$/, written: /^(scores|output)\./ },
  { name: 'lm-evaluation-harness', signs: [/^doc_id$/, /^filtered_resps$/], variants: /^filter$/, written: /^(filtered_)?resps$/,
    bookkeeping: /_hash$|^(metrics|arguments(\..*)?)$/ },
];
