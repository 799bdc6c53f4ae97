import type { Audit } from '../model/audit';

type Audited = Pick<Audit, 'options'>;

/** A filter, or a subgroup that was audited inside, left some of the file out. */
export const isCohort = ({ options: { where } }: Audited): boolean => where !== undefined && where.length > 0;

/** In a cohort, "all rows" and "overall" would be taken for the whole file. */
export const allRowsOf = (audit: Audited): string => (isCohort(audit) ? 'the audited rows' : 'all rows');

export const overallIn = (audit: Audited): string => (isCohort(audit) ? 'across the audited rows' : 'overall');
