import { baseName, parentOf } from '../paths.ts';
import { type Document, type Format, Malformed } from './document.ts';
import { pointAt } from './faults.ts';
import { parseFrontMatter } from './frontmatter.ts';
import { parseJson } from './json.ts';
import { parseJsonc } from './jsonc.ts';
import { parseJsonLines } from './jsonl.ts';
import { limitCount, MAX_LINES } from './limits.ts';
import { parseText } from './text.ts';
import { parseToml } from './toml.ts';
import { parseYaml } from './yaml.ts';

const PARSERS: Readonly<Record<Format, (text: string) => Document[]>> = {
  json: parseJson,
  jsonc: parseJsonc,
  jsonl: parseJsonLines,
  yaml: parseYaml,
  toml: parseToml,
  frontmatter: parseFrontMatter,
  text: parseText,
};

/** By whole name, or by extension with its dot. */
const FORMATS: Readonly<Record<string, Format>> = {
  '.json': 'json',
  '.geojson': 'json',
  '.webmanifest': 'json',
  '.ipynb': 'json',
  '.sarif': 'json',
  'composer.lock': 'json',
  'pipfile.lock': 'json',
  'flake.lock': 'json',
  '.jsonc': 'jsonc',
  '.code-workspace': 'jsonc',
  '.babelrc': 'jsonc',
  '.swcrc': 'jsonc',
  '.jshintrc': 'jsonc',
  'bun.lock': 'jsonc',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.yaml': 'yaml',
  '.yml': 'yaml',
  '.cff': 'yaml',
  '.toml': 'toml',
  'cargo.lock': 'toml',
  'poetry.lock': 'toml',
  'uv.lock': 'toml',
  pipfile: 'toml',
  '.md': 'frontmatter',
  '.mdx': 'frontmatter',
  '.mdc': 'frontmatter',
  '.markdown': 'frontmatter',
  '.txt': 'text',
};

// The `.json` files whose readers allow comments. One regex for them would cost the hook more to compile.
const JSONC_STARTS = ['tsconfig.', 'tsconfig-', 'jsconfig.', 'jsconfig-', 'appsettings.'];
const JSONC_NAMES = new Set(
  'devcontainer .devcontainer .eslintrc .babelrc .oxlintrc deno turbo nx rush typedoc tslint api-extractor language-configuration'
    .split(' ')
    .map((stem) => `${stem}.json`),
);
const JSONC_FOLDERS = ['.vscode', '.zed'];

function isJsonc(path: string): boolean {
  const name = baseName(path);
  return (
    JSONC_NAMES.has(name) ||
    JSONC_STARTS.some((start) => name.startsWith(start)) ||
    name.endsWith('.tsconfig.json') ||
    JSONC_FOLDERS.some((folder) => path.includes(folder) && baseName(parentOf(path)) === folder)
  );
}

const formatNamed = (name: string) => FORMATS[Object.hasOwn(FORMATS, name) ? name : name.slice(name.lastIndexOf('.'))];

/** Undefined when the name does not say. */
export function formatOf(path: string): Format | undefined {
  // JSON parses so quickly that each step here shows in a large run.
  const format = path.endsWith('.json') ? 'json' : formatNamed(baseName(path).toLowerCase());
  return format === 'json' && isJsonc(path.toLowerCase()) ? 'jsonc' : format;
}

/** Throws Malformed unless the text is whole and unambiguous. There is at least one document. */
export function parseDocuments(text: string, format: Format): Document[] {
  const nul = text.indexOf('\0');
  if (nul >= 0) {
    const message = 'a NUL character: the file is binary, or UTF-16 with no byte order mark';
    throw new Malformed(message, pointAt(nul), 'Save the file in the UTF-8 encoding.');
  }
  limitCount(text, /\n/g, MAX_LINES, 'lines');
  return PARSERS[format](text);
}
