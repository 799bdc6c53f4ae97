import type { RoleOptions } from '../../model/options/roles';
import type { SearchOptions } from '../../model/options/search';

/** Every option that can change a dataset. Some metrics need no truth; the other search options keep columns apart. */
export type ResolveOptions = RoleOptions & Pick<SearchOptions, 'metric' | 'published' | 'cuts' | 'taxonomy'>;
