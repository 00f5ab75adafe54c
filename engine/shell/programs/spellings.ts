// Subcommands that can be written with or without a leading word.
import { listed, rowOf } from '../text.ts';

/** The word that may stand before each of these. */
const CONTAINER_GROUPS: Readonly<Record<string, string>> = {
  image: 'build history import load pull push save tag',
  container: 'attach commit cp create exec export kill logs pause rename restart rm run start stop unpause update wait',
};

function containerSpellings(words: readonly string[]): (readonly string[])[] {
  if (listed(rowOf(CONTAINER_GROUPS, words[0]), words[1])) return [words, words.slice(1)];
  const group = Object.keys(CONTAINER_GROUPS).find((name) => listed(CONTAINER_GROUPS[name], words[0]));
  return group ? [words, [group, ...words]] : [words];
}

/** The subcommand as given, and its other spelling: `npm test` is `npm run test`, `docker push` is `docker image push`. */
export function spellings(program: string, words: readonly string[]): (readonly string[])[] {
  if (listed('docker podman', program)) return containerSpellings(words);
  if (!listed('npm pnpm yarn', program)) return [words];
  if (listed('test start', words[0])) return [words, ['run', ...words]];
  const short = words[0] === 'run' && words.length > 1 && (program !== 'npm' || listed('test start', words[1]));
  return short ? [words, words.slice(1)] : [words];
}
