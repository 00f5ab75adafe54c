/** What a program does with files. Unless a row says otherwise, it reads each operand and changes nothing. */
export interface FileUse {
  /** What it does with its operands. With `inOut` it reads the first and writes the second. */
  readonly operands?: 'write' | 'inOut' | 'ignore';
  /** Words that may stand before the other operands. */
  readonly subcommands?: string;
  /** Its first operand is a pattern or a program, unless one of these options gives that. */
  readonly patternUnless?: string;
  /** A first operand like this could write files or run commands. */
  readonly active?: RegExp;
  /** Options whose value is a file that it reads. */
  readonly reads?: string;
  /** Options whose value reads a file when it holds `@file`. */
  readonly readsAt?: string;
  /** Options whose value is a glob for the files that it searches. */
  readonly searches?: string;
  /** Options with which it shows none of the text in those. */
  readonly summarises?: string;
  /** Options whose value is a file that it writes. */
  readonly writes?: string;
  /** Options whose value is a folder that it puts files in. */
  readonly fills?: string;
  /** It fills that folder only with one of these options. */
  readonly fillsWith?: string;
  /** How many of the first operands are not files. */
  readonly skips?: number;
  /** Options with which it rewrites its operands. */
  readonly inPlace?: string;
  /** Options with which it only looks. */
  readonly dryRun?: string;
  /** It may change more than the files named here. */
  readonly opaque?: boolean;
  /** It prints some of its input's lines, so plain names stay plain. */
  readonly filters?: boolean;
}

const READER: FileUse = {};
const FILTER: FileUse = { filters: true };
const GREP: FileUse = {
  patternUnless: '-e -f --regexp --file --files',
  reads: '-f --file',
  searches: '--include -g --glob',
  summarises: '-c -l -q --count --files --files-with-matches --quiet',
  filters: true,
};
const EDITOR: FileUse = { operands: 'write' };
const COMPRESSOR: FileUse = { operands: 'write', dryRun: '-c -k -l -t --stdout --keep --list --test', opaque: true };
const INTERPRETER: FileUse = { patternUnless: '-e -E', inPlace: '-i', opaque: true };

export const FILE_USES: Readonly<Record<string, FileUse>> = {
  head: FILTER,
  tail: FILTER,
  cut: FILTER,
  tac: FILTER,
  tr: { operands: 'ignore', filters: true },
  sort: { writes: '-o --output', filters: true },
  uniq: { operands: 'inOut', filters: true },
  xxd: { operands: 'inOut' },
  less: READER,
  more: READER,
  bat: READER,
  batcat: READER,
  nl: READER,
  pr: READER,
  fmt: READER,
  expand: READER,
  sdiff: READER,
  shuf: { writes: '-o --output' },
  'json.tool': { operands: 'inOut' },
  od: READER,
  hexdump: READER,
  strings: READER,
  rev: READER,
  fold: READER,
  column: READER,
  paste: READER,
  join: READER,
  comm: READER,
  cmp: READER,
  diff: READER,
  wc: READER,
  zcat: READER,
  md5sum: READER,
  shasum: READER,
  sha1sum: READER,
  sha256sum: READER,
  base64: { writes: '-o' },
  iconv: { writes: '-o' },
  grep: GREP,
  rg: GREP,
  ag: GREP,
  jq: { patternUnless: '-f --from-file', reads: '-f --from-file --slurpfile --rawfile' },
  yq: { subcommands: 'e eval ea eval-all', patternUnless: '--from-file', inPlace: '-i --inplace --in-place' },
  sed: {
    patternUnless: '-e -f --expression --file',
    active: /(?:^|[;{\n\d$/])\s*[gpiI]*[wWe](?:\s|$)/,
    reads: '-f --file',
    inPlace: '-i --in-place',
    filters: true,
  },
  awk: { patternUnless: '-f --file', active: /\bprintf?\b[^;}]{0,200}[>|]|system|getline/, reads: '-f', inPlace: '-i' },
  perl: INTERPRETER,
  ruby: INTERPRETER,
  ed: EDITOR,
  ex: EDITOR,
  vi: EDITOR,
  vim: EDITOR,
  nvim: EDITOR,
  nano: EDITOR,
  sd: { operands: 'write', skips: 2, dryRun: '-p --preview' },
  rename: { operands: 'write', skips: 1, dryRun: '-n --no-act', opaque: true },
  gzip: COMPRESSOR,
  bzip2: COMPRESSOR,
  xz: COMPRESSOR,
  dos2unix: EDITOR,
  unix2dos: EDITOR,
  shred: EDITOR,
  mkfs: EDITOR,
  mkswap: EDITOR,
  blkdiscard: EDITOR,
  wipefs: { operands: 'ignore', inPlace: '-a --all', dryRun: '-n --no-act' },
  patch: {
    operands: 'write',
    dryRun: '-o --output --dry-run',
    reads: '-i --input',
    writes: '-o --output',
    opaque: true,
  },
  openssl: { operands: 'ignore', reads: '-in', writes: '-out -keyout', opaque: true },
  tar: { fills: '-C --directory', fillsWith: '-x --extract', opaque: true },
  unzip: { operands: 'ignore', fills: '-d', opaque: true },
  curl: {
    operands: 'ignore',
    reads: '-T --upload-file',
    readsAt: '-d -F --data --data-binary --data-urlencode --json --form',
    writes: '-o -D -c --output --dump-header --cookie-jar',
    opaque: true,
  },
  wget: {
    operands: 'ignore',
    reads: '--post-file',
    writes: '-O -o --output-document --output-file',
    fills: '-P --directory-prefix',
    opaque: true,
  },
};
