import * as validators from '#validators';
import { join } from '../paths.ts';
import { undecidable } from '../report.ts';
import { suggest } from '../wording.ts';
import { type PackRequest, ruleFilesIn } from './collect.ts';
import {
  BUILT_IN,
  CONFIG,
  type Definition,
  type Definitions,
  FOLDER,
  type Names,
  namesOf,
  RULES,
  type Waiver,
} from './definition.ts';
import { lintGlobs } from './lint.ts';
import { readRules } from './packs.ts';
import { isOwn, type Loading, readSource, rejectFile, type Source } from './source.ts';
import { fitsSchema } from './validate.ts';

interface WrittenConfig {
  readonly packs?: readonly (string | { readonly name: string; readonly files?: Names })[] | null;
  readonly ignore?: readonly string[] | null;
  readonly gates?: readonly string[] | null;
  readonly waivers?: readonly Waiver[] | null;
}

type Config = Pick<Definitions, 'ignore' | 'gates' | 'waivers'> & { readonly requests: readonly PackRequest[] };

const NO_CONFIG: Config = { requests: [], ignore: [], gates: [], waivers: [] };

function requestsIn(source: Source, packs: WrittenConfig['packs']): PackRequest[] {
  return (packs ?? []).map((pack, at) => {
    const { name, files } = typeof pack === 'string' ? { name: pack, files: undefined } : pack;
    const isSound = !files || lintGlobs(source, ['packs', at, 'files'], files);
    return {
      name,
      files: files && isSound ? namesOf(files) : undefined,
      reject: (message) => source.reject(message, ['packs', at]),
    };
  });
}

function readConfig(loading: Loading): Config {
  const path = join(loading.root, CONFIG);
  const source = isOwn(loading, path) ? readSource(loading, path) : undefined;
  if (!source) return NO_CONFIG;
  const before = loading.problems.length;
  const { packs, ignore, gates, waivers } = (source.value ?? {}) as WrittenConfig;
  if (fitsSchema(source, validators.config)) {
    if (ignore?.length) lintGlobs(source, ['ignore'], ignore);
    for (const [at, { files, until }] of (waivers ?? []).entries()) {
      if (files) lintGlobs(source, ['waivers', at, 'files'], files);
      if (!new Date(until).toISOString().startsWith(until))
        source.reject(`${until} is not a date`, ['waivers', at, 'until']);
    }
  }
  // A fault elsewhere in the config must not switch off the packs' rules on reading.
  const requests = validators.config({ packs }) ? requestsIn(source, packs) : [];
  if (loading.problems.length > before) return { ...NO_CONFIG, requests };
  return { requests, ignore: ignore ?? [], gates: gates ?? [], waivers: waivers ?? [] };
}

/** Notes ids that are used twice, and `requires` that name no file or folder rule or go in a circle. */
function checkIds({ problems }: Loading, definitions: readonly Definition[]): void {
  const byId = new Map<string, Definition>();
  const reject = ({ rule, place }: Definition, message: string) =>
    problems.push(undecidable(message, { rule: rule.id, ...place }));
  for (const definition of definitions) {
    const { id } = definition.rule;
    const first = byId.get(id);
    if (first) reject(definition, `the id ${id} is already used in ${first.place.file}:${first.place.line}`);
    else if (id.startsWith(BUILT_IN) && !definition.shipped)
      reject(definition, `ids that start with ${BUILT_IN} are hardgate's own`);
    else byId.set(id, definition);
  }

  const done = new Set<Definition>();
  const follow = (definition: Definition, trail: readonly Definition[]): void => {
    if (trail.includes(definition)) reject(definition, `${definition.rule.id} requires itself`);
    if (done.has(definition)) return;
    done.add(definition);
    for (const id of namesOf(definition.rule.requires)) {
      const required = byId.get(id);
      if (!required)
        reject(definition, `it requires "${id}", but no valid rule has that id${suggest(id, [...byId.keys()])}`);
      else if (required.rule.files || required.rule.folders) follow(required, [...trail, definition]);
      else reject(definition, `it requires ${id}, which is not a rule about files or folders`);
    }
  };
  for (const definition of definitions) follow(definition, []);
}

/** Reads a project's rules, config and packs. What is invalid is left out, and noted in `loading.problems`. */
export function readDefinitions(loading: Loading): Definitions {
  const names = loading.files.list(join(loading.root, FOLDER)).map(({ name }) => name);
  // A near miss of a name that matters must not be ignored in silence.
  for (const name of names.filter((name) => /^(config\.(ya?ml|json)|rules?(\.ya?ml|\.json)?)$/i.test(name))) {
    if (name === 'config.yaml' || name === 'rules') continue;
    const fix = `The config is ${CONFIG}, and rules go in ${RULES}/.`;
    rejectFile(loading, join(loading.root, `${FOLDER}/${name}`), { message: 'hardgate does not read this name', fix });
  }

  const { requests, ...config } = names.includes('config.yaml') ? readConfig(loading) : NO_CONFIG;
  const folder = join(loading.root, RULES);
  const paths = names.includes('rules') && isOwn(loading, folder) ? ruleFilesIn(loading, folder) : [];
  const read = readRules(loading, paths, requests);
  checkIds(loading, read.rules);
  return { ...config, ...read };
}
