import type { Assignment } from 'unbash';
import { Unknown } from '../../value.ts';
import { type Context, isArray, type Variable } from '../state/shell.ts';
import { joinText } from '../text.ts';
import { expandText } from './expand.ts';
import { valueNamed } from './parameters.ts';
import { expandWord } from './words.ts';

/** The value that an assignment leaves in its variable. */
export function assignedValue({ name, value, append, index }: Assignment, context: Context): Variable {
  const added =
    value.type === 'Word' ? expandText(value, context) : value.elements.flatMap((word) => expandWord(word, context));
  if (index) expandText(index, context);
  if (index || (value.type !== 'Word' && value.elements.some((word) => /^\[.*\]=/.test(word.text)))) {
    return new Unknown(`the items of $${name} are not followed`);
  }
  if (!append) return added;
  const old = valueNamed(name, context.shell, true);
  if (isArray(old) && isArray(added)) return [...old, ...added];
  return isArray(old) || isArray(added) ? new Unknown(`the items of $${name} are not known`) : joinText([old, added]);
}
