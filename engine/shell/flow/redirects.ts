import type { HereDoc, Redirection } from 'unbash';
import { Unknown } from '../../value.ts';
import { type Content, concat } from '../state/content.ts';
import { outputOf, pathIn, recordAppend, recordRead, recordWrite } from '../state/record.ts';
import type { Context, Outcome } from '../state/shell.ts';
import { Gapped, isKnown, joinText, piecesOf, type Text } from '../text.ts';
import { expandQuoted, expandText } from '../words/expand.ts';
import { expandWord } from '../words/words.ts';

type Sink = (content: Content) => void;

function heredocText({ body, delimiter, operator }: HereDoc, context: Context): Text {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = body.parts ? expandQuoted(body.parts, context) : plain;
  if (operator === '<<') return text;
  const pieces = piecesOf(text).map((piece) => piece.replace(/^\t+/gm, ''));
  return isKnown(text) ? pieces.join('') : new Gapped(text.cause, pieces);
}

/** The descriptor that is redirected. It is -1 for `{name}>file`, where the shell picks a free one. */
function descriptorOf({ operator, descriptor }: Redirection): number {
  if (!descriptor) return operator[0] === '<' ? 0 : 1;
  return descriptor.type === 'FileDescriptor' ? descriptor.value : -1;
}

/** Runs a step with its redirects in place, then records what it wrote through them. */
export function redirected(
  redirects: readonly Redirection[],
  context: Context,
  run: (context: Context) => Outcome,
): Outcome {
  if (redirects.length === 0) return run(context);
  const { disk } = context.shell;
  const discard: Sink = () => {};
  const sinks = new Map<number, Sink>([[1, context.emit]]);
  const files: { path: Text; appends: boolean; output: Content[]; sink: Sink }[] = [];
  let { stdin } = context;

  for (const redirect of redirects) {
    const { operator } = redirect;
    const number = descriptorOf(redirect);
    const feed = (content: Content) => {
      if (number === 0) stdin = content;
    };
    if (redirect.type === 'HereDoc') feed(heredocText(redirect, context));
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') feed(joinText([expandText(redirect.target, context), '\n']));
    else {
      // zsh writes to every file that the word names.
      for (const word of expandWord(redirect.target, context)) {
        const other =
          isKnown(word) && (operator.endsWith('&') ? /^(\d+)-?$|^-$/ : /^\/dev\/(?:fd\/([12])|stdout)$/).exec(word);
        if (operator === '<') feed(recordRead(context, word));
        else if (operator === '<&') feed(new Unknown('it comes from another descriptor'));
        else if (other) sinks.set(number, (word !== '-' && sinks.get(Number(other[1] ?? 1))) || discard);
        else {
          const output: Content[] = operator === '<>' ? [outputOf(context)] : [];
          const sink: Sink = (content) => void output.push(content);
          files.push({ path: pathIn(context, word), appends: operator.endsWith('>>'), output, sink });
          sinks.set(number, sink);
          if (operator === '<>') feed(recordRead(context, word));
        }
      }
    }
  }

  // The shell empties a file before the command starts, so `cat a > a` leaves nothing.
  for (const { path, appends } of files) {
    if (isKnown(path) && !appends && !path.startsWith('/dev/')) disk.put(path, { kind: 'file', content: '' });
  }
  const emit = sinks.get(1) ?? discard;
  const outcome = run({ ...context, stdin, emit });
  for (const { path, appends, output, sink } of files) {
    const content = sink === emit ? concat(output) : outputOf(context);
    (appends ? recordAppend : recordWrite)(context, path, content);
  }
  return outcome;
}
