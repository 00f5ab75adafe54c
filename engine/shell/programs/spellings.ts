// Subcommands that can be written in more ways than one.
import { once } from '../../once.ts';
import { listed } from '../text.ts';

/** The word that may stand before each of these. */
const CONTAINER_GROUPS: Readonly<Record<string, string>> = {
  image: 'build history import load pull push save tag',
  container: 'attach commit cp create exec export kill logs pause rename restart run start stop unpause update wait',
};

const containerSynonyms = once((): string[][] => [
  ...Object.entries(CONTAINER_GROUPS).flatMap(([group, names]) =>
    names.split(' ').map((name) => [name, `${group} ${name}`]),
  ),
  ['rm', 'container rm', 'container remove'],
  ['rmi', 'image rm', 'image remove'],
  ['ps', 'container ls', 'container list', 'container ps'],
  ['images', 'image ls', 'image list'],
]);

function containerSpellings(words: readonly string[]): (readonly string[])[] {
  for (const length of [2, 1]) {
    const given = words.slice(0, length).join(' ');
    const synonyms = containerSynonyms().find((names) => names.includes(given));
    if (synonyms) return synonyms.map((name) => [...name.split(' '), ...words.slice(length)]);
  }
  return [words];
}

/** The subcommand in each of its spellings: `npm test` is `npm run test`, `docker push` is `docker image push`. */
export function spellings(program: string, words: readonly string[]): (readonly string[])[] {
  if (listed('docker podman', program)) return containerSpellings(words);
  if (!listed('npm pnpm yarn', program)) return [words];
  if (listed('test start', words[0])) return [words, ['run', ...words]];
  const short = words[0] === 'run' && words.length > 1 && (program !== 'npm' || listed('test start', words[1]));
  return short ? [words, words.slice(1)] : [words];
}
