import type { IdentifyingColumn } from '../../../model/audit';
import { usualLimits } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import { holdsDocuments, itemsIn, someTexts, type DocumentColumn } from '../../table/documents';
import { levelCounts, memoised, rangeOf, sampleRows, spellingsOf, usedCodes } from '../../table/statistics';
import { cellText, type CategoryColumn, type Column } from '../../table/table';
import { hintsOf, means, phraseOf } from './column-names';
import type { Dataset } from '../dataset';
import { hasIdName } from './identifiers';
import { areFullNames, mostAreNames, mostMayBeNames, namePeople } from './people-names';
import { holdsPhrases, holdsProse, holdsSentences, sentenceWords } from './prose';

export const person =
  'person|people|user|customer|cust|client|patient|member|employee|staff|student|applicant|candidate|subject|participant|author|owner|account|acct|borrower|passenger|driver|doctor|physician|annotator|rater|agent|contact|player|buyer|seller|household|device|session|visitor|reviewer|labell?er|manager|assignee|officer|nurse|clinician|teacher|rep|sender|recipient|caller|guest|tenant|holder|resident|worker|surgeon|advis[eo]r|approver|underwriter|salesperson|kunde|cliente|mitarbeiter';
const label = 'id|uuid|guid|key|name|no|nr|num|number|code';
export const deed =
  'created|updated|modified|entered|approved|reviewed|checked|handled|assigned|reported|signed|submitted|requested|referred|managed|seen|labell?ed|annotated|rated';
/** The whole column is personal, however few values it has. */
const personalName = new RegExp(
  `(^| )((${person}) ?(${label})|(first|last|full|given|family|middle|sur|nick|fore) ?name|e ?mail( address)?|(tele)?phone( (${label}))|telephone|ip( ?addr(ess)?)?|(street |home |mac )?address|street|(${deed}) by|(assigned|reports) to|ssn|mrn|npi|badge( (${label}))?|nino|iban|vin|(licen[cs]e|number) plate|passport( (${label}))?|(card|licen[cs]e|plate|policy|social security) (${label})|dob|birth ?(date|day)|date of birth)( ?\\d*| hash)$`,
);
/** With a few values, `user` or `phone` is a kind of person or thing. */
const vagueName = new RegExp(`^(\\w+ by|(\\w+ )?(${person})|name|phone|mobile|login|handle)s?$`);
/** Such words name someone who does a thing, where the values look like people's names. */
const agentName = /(ist|er|or|ian|ant|ent|man|person|ee| to)s?$/;
/** These say what someone did or is, or say nothing at all. */
const openName = new RegExp(
  `^((${deed}|closed|opened|owned|sold|served|solved)( to)?|\\w{3,}(ologist|ician|ee)|closer|handler|operator|resolver|who|(col(umn)?|f(eat(ure)?)?|var|field|attr|cat) ?\\d+)$`,
);
const mostKinds = 10;
const email = /^[^\s@]+@[^\s@]+\.\w+$/;
/** An IP address, a social security number, a phone number or a Windows login. */
const personalCode =
  /^((\d{1,3}\.){3}\d{1,3}|[\da-f]{0,4}(:[\da-f]{0,4}){3,7}|\d{3}-\d\d-\d{4}|\+\d[\d\s().-]{7,}|\(?\d{3}\)?[\s.-]\d{3}[\s.-]\d{4}|[a-z]+\\[a-z.]+\d*)$/i;
const streetAddress =
  /^\d+\w?,? (.+\b(st(reet)?|r(oa)?d|ave(nue)?|lane|ln|dr(ive)?|way|blvd|court|close)|rue|avenue|boulevard)\b|(stra(ss|ß)e|str\.|weg|gasse|platz|allee|straat|gatan|vej) \d|^(calle|avenida|rua|via) \D+\d/i;
/** A card, and a login such as first.last. A version or a file's name can look so too, but has few values. */
const likelyPersonal = /^((\d{4}[ -]?){3}\d{1,7}|[a-z]{2,}\.[a-z]{4,}\d*)$/i;
/** These have many values, and none of them is a person. */
const thing =
  /(^| )(city|town|county|district|country|state|region|location|place|area|branch|market|office|station|hospital|school|zip|occupation|job|title|industry|product|item|sku|brand|collection|plan|category|icd ?\d*|diagnosis|procedure|drug|store|shop|site|airport|origin|dest|destination|model|make|language|topic|tag|endpoint|manufacturer|carrier|supplier|vendor|publisher|team|club|department|segment|sector|tier|colou?r|center|continent|month|event|treatment)s?( (id|code|name))?$/;
const fullName = /^(\p{Lu}[\p{L}'’.-]*,? ){1,3}\p{Lu}[\p{L}'’-]+$/u;
/** From so many values, a column can tell people apart. */
const manyValues = 50;
/** A value that so many times the usual number of rows share is no one person's. */
const commonFactor = 10;

function mostlyFits(column: Column, pattern: RegExp, rowCount: number): boolean {
  const texts = Array.from(sampleRows(rowCount, 100), (row) => cellText(column, row)).filter((text) => text !== null);
  return texts.filter((text) => pattern.test(text)).length > texts.length / 2;
}

/** A few may stand for nobody, such as `unassigned`. Under five values are kinds, such as `Credit Card`. */
function holdsOnlyNames(column: CategoryColumn): boolean {
  const codes = usedCodes(column);
  return codes.length >= 5 && codes.filter((code) => fullName.test(column.levels[code])).length >= 0.8 * codes.length;
}

/** Places and products have such names too, but a few of those are common. */
const holdsNames = (column: CategoryColumn): boolean =>
  commonValues(column, true)?.length === 0 && mostlyFits(column, fullName, column.codes.length);

/** The values that can be shown, of a column that may name people though nothing says so; nothing for any other column. */
function commonValues(column: CategoryColumn, isUnit: boolean): string[] | undefined {
  const [codes, counts] = [usedCodes(column), levelCounts(column)];
  if (codes.length < manyValues) return undefined;
  const usual = column.codes.length / codes.length;
  const least = Math.max(usualLimits.minRows, commonFactor * usual);
  const common = codes.filter((code) => counts[code] >= least);
  const isSuspect = isUnit || usual < usualLimits.minRows;
  return isSuspect ? spellingsOf(column, common) : undefined;
}

/** Prose whose words are features. Those of names and addresses are not. */
export function isProseFeature(column: Column, rowCount: number): boolean {
  if (
    !holdsProse(column, rowCount) ||
    hasIdName(column) ||
    personalName.test(phraseOf(column)) ||
    vagueName.test(phraseOf(column))
  )
    return false;
  return ![fullName, likelyPersonal, streetAddress].some((pattern) => mostlyFits(column, pattern, rowCount));
}

/** However few of these there are, none is shown. Without such a name, a few sentences are the answers of a form. */
function holdsPrompts(column: Column): boolean {
  const { has, words } = hintsOf(column);
  const isNamed =
    has('prompt', 'answer', 'commentary') || words.some((word) => /^(message|text|context|turn)s?$/.test(word));
  if (holdsSentences(column)) return isNamed || (column.kind === 'category' && usedCodes(column).length > mostKinds);
  return holdsPhrases(column) && words.every((word) => means(word, 'prompt') || word === 'user');
}

/** Items that are addresses, sentences, or names; a few items in capitals are topics. */
function listsPeople(column: DocumentColumn): boolean {
  const items = [...new Set(someTexts(column, 500).flatMap(itemsIn))].filter((item) => item !== null);
  const name = phraseOf(column).replace(/s$/, '');
  const most = (holds: (item: string) => boolean): boolean => items.filter(holds).length > items.length / 2;
  return (
    personalName.test(name) ||
    items.some((item) => email.test(item) || personalCode.test(item) || item.split(/\s/).length >= 2 * sentenceWords) ||
    most((item) => item.split(/\s/).length >= sentenceWords) ||
    (!thing.test(name) &&
      (namePeople(items) ||
        (most((item) => fullName.test(item)) && (vagueName.test(name) || items.length >= manyValues))))
  );
}

/** Under a name such as `years_at_address` or `emails`, small numbers count things. */
const isCount = (column: Column): boolean =>
  column.kind === 'number' && rangeOf(column).most < 1000 && /(address|mail|street|phone)$/.test(phraseOf(column));

/** Such as `nhs_number`. A count has no such name, or no such size. */
const isLongNumber = (column: Column, name: string): boolean =>
  column.kind === 'number' &&
  new RegExp(`(^| )(${label})$`).test(name) &&
  rangeOf(column).isWhole &&
  rangeOf(column).least >= 100_000 &&
  !thing.test(name.replace(/ \S+$/, ''));

function holdsPersonalValues(column: CategoryColumn, name: string): boolean {
  const codes = usedCodes(column);
  const values = spellingsOf(column, codes);
  const fits = (pattern: RegExp): boolean => mostlyFits(column, pattern, column.codes.length);
  const isMany = codes.length > mostKinds;
  if (fits(personalCode) || fits(streetAddress) || (isMany && fits(likelyPersonal))) return true;
  if (codes.some((code) => email.test(column.levels[code]))) return true;
  if (vagueName.test(name) && (isMany || fits(fullName) || mostAreNames(values))) return true;
  if (thing.test(name)) return areFullNames(values);
  if (isMany && openName.test(name) && mostMayBeNames(values)) return true;
  return (agentName.test(name) && holdsOnlyNames(column)) || holdsNames(column) || namePeople(values);
}

/** By their names, by the form of their values, or by having a value for every few rows. */
export const identifyingColumns = memoised(
  ({ table: { columns, rowCount }, roles }: Pick<Dataset, 'table' | 'roles'>): IdentifyingColumn[] => {
    // Of several columns that make a unit, one that is no feature is its name.
    const unitIds = (roles.units ?? []).flatMap(({ kind, columns: names }) =>
      names.filter((name) => kind === 'id' || (kind === 'values' && !roles.features.includes(name))),
    );
    const isModels = ({ name }: Column): boolean =>
      [roles.truth, roles.prediction, roles.score, roles.outcome].includes(name);
    return columns.flatMap((column) => {
      if (isProseFeature(column, rowCount) || holdsPrompts(column)) return { column: column.name, isProse: true };
      if (isModels(column)) return roles.task === 'answers' ? { column: column.name } : [];
      if (holdsDocuments(column) && column.isList) return listsPeople(column) ? { column: column.name } : [];
      const [name, isUnit] = [phraseOf(column), unitIds.includes(column.name)];
      const category =
        column.kind === 'category'
          ? column
          : column.kind === 'number' && (isUnit || hasIdName(column) || (vagueName.test(name) && !name.endsWith('s')))
            ? asCategory(column)
            : undefined;
      const isNamed = personalName.test(name) && !isCount(column) && !(category && usedCodes(category).length <= 2);
      if (
        column.kind === 'text' ||
        isNamed ||
        isLongNumber(column, name) ||
        (category && holdsPersonalValues(category, name))
      )
        return { column: column.name };
      const common = category && !thing.test(name) ? commonValues(category, isUnit) : undefined;
      return common ? { column: column.name, common } : [];
    });
  },
);
