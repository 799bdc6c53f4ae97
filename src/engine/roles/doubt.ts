import { UserError, type Question } from '../../model/user-error';

const mostListed = 8;
const mostCandidates = 200;

export function quoteAll(names: readonly string[]): string {
  const listed = names.slice(0, mostListed).map((name) => `"${name.length > 60 ? `${name.slice(0, 60)}…` : name}"`);
  return listed.join(', ') + (names.length > mostListed ? ', …' : '');
}

/** An error whose message names the candidates and the flag, and whose question an editor can ask. */
export function doubt(cause: string, question: Question): UserError {
  const values = question.candidates.map(({ value }) => value);
  const choices = values.length > 0 ? `: ${quoteAll(values)}` : '';
  const asked = { ...question, candidates: question.candidates.slice(0, mostCandidates) };
  return new UserError(
    `${cause} ${question.prompt} Say so with --${question.option}${choices}.`,
    values.length > 0 ? asked : undefined,
  );
}
