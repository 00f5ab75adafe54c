import type { Rule } from '../rules/standard.ts';

/** The words by which a line in a shell that cannot be read would touch a rule's subject. */
function wordsOf({ subject, selectors, optional, format, onWrite }: Rule): string[] {
  if (subject === 'command') return selectors.map((selector) => selector.trim().split(/\s/)[0] ?? '');
  const waits = subject === 'files' && (onWrite ?? (optional || format === 'text' ? 'known' : 'always')) !== 'always';
  if (waits || !['files', 'writes', 'reads'].includes(subject)) return [];
  return selectors
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => {
      const last = glob.split('/').findLast((step) => /[^*?]/.test(step)) ?? '';
      // The longest literal part of each alternative.
      return last.split(',').map((choice) => choice.split(/[*?[\]{}]/).reduce((a, b) => (b.length > a.length ? b : a)));
    });
}

/** The program or file that the rule names and the text mentions, if there is one. */
export function mentionIn(text: string, rule: Rule): string | undefined {
  return wordsOf(rule).find((word) => {
    if (word === '*') return true;
    const pattern = `${/^\w/.test(word) ? '(?<![\\w-])' : ''}${RegExp.escape(word)}${/[a-z\d]$/i.test(word) ? '(?![\\w-])' : ''}`;
    return word !== '' && new RegExp(pattern, 'i').test(text);
  });
}
