// All that only a database's table needs. It loads with the first, so that a file's audit never pays for it.
export { gapsOnAllRows, onAllRows } from '../engine/population/on-all-rows';
export { coversOnAllRows, measureAll, sharesOnAllRows } from '../engine/population/subgroups';
export { termsOf } from '../engine/population/terms';
export { DatabaseInput } from './database-input';
