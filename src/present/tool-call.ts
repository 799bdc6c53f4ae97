/** What the user is asked before an agent's audit, and shown during it. Each is plain text. */
export function toolCallTexts(files: readonly string[]): { title: string; question: string; progress: string } {
  const names = files.join(' and ');
  return {
    title: 'Audit predictions with Blindspot?',
    question: `Blindspot will read ${names}. The result goes to your chat model: the names of columns, and the subgroups where the model fails, with their figures. It holds no rows and no values that identify people.`,
    progress: `Auditing ${names}`,
  };
}
