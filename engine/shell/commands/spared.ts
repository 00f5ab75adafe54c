import { within } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import { load } from '../state/content.ts';
import { contentOf, pathIn } from '../state/record.ts';
import { type Context, cwdOf } from '../state/shell.ts';
import { isKnown, type Text } from '../text.ts';

/** The text that a sed script looks for, if it is one substitution of plain text. */
function soughtBy(script: Text): string | undefined {
  const parts = isKnown(script) && /^s[/|#,@]/.test(script) ? script.split(script.charAt(1)) : [];
  const [, sought = '', , flags = ''] = parts;
  const plain = parts.length === 4 && /^g?$/.test(flags) && /^(?:[\w :=-]|\\\.)+$/.test(sought);
  return plain ? sought.replaceAll('\\', '') : undefined;
}

/**
 * Whether `sed -i` leaves a hidden file that the line does not name as it is. A replacement over what `find .` lists
 * is handed the rules and the hook settings too, and seldom finds its text in them.
 */
export function isSpared(file: Text, scripts: readonly Text[], context: Context): boolean {
  const path = pathIn(context, file);
  const cwd = cwdOf(context.shell);
  const hidden = isKnown(cwd) && isKnown(path) && /(?<=^|\/)\.[^/]+/.exec(within(cwd, path) ?? '')?.[0];
  if (!hidden || context.source.includes(hidden)) return false;
  const content = load(contentOf(context, file), context.shell.world.files);
  if (content instanceof Unknown) return false;
  const text = isKnown(content) ? content : new TextDecoder().decode(content);
  return scripts.map(soughtBy).every((sought) => sought !== undefined && !text.includes(sought));
}
