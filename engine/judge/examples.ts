// A rule's examples, judged in a project that exists only in memory.

import { compileGlob } from '../compile-glob.ts';
import { formatOf } from '../documents/formats.ts';
import type { Effect } from '../effects.ts';
import { Failure } from '../failure.ts';
import type { Files, World } from '../files.ts';
import { find } from '../logic/path.ts';
import { memoryFiles } from '../memory-files.ts';
import { resolve } from '../paths.ts';
import { type Finding, type Report, reportOf } from '../report.ts';
import type { Rule, Standard } from '../rules/standard.ts';
import { readLine } from '../shell/line.ts';
import { isList, isMapping, type Mapping, type Value } from '../value.ts';
import { factsAt } from './facts.ts';
import { findingsOf } from './findings.ts';
import { judge, startRun } from './judge.ts';
import { faultsOf } from './rule.ts';
import type { Run } from './run.ts';
import type { Subject } from './subject.ts';

const ROOT = '/home/user/project';
const HOME = '/home/user';

/** A name that the rule's first glob could match, so that `..` in a fact has somewhere to go. */
function sampleName({ selectors }: Rule): string {
  const glob = selectors.find((selector) => !selector.startsWith('!')) ?? '*';
  return glob.replace(/\{([^,}]*)[^}]*\}/g, '$1').replace(/\*+|\?|\[[^\]]*\]/g, 'example');
}

function contentsOf(written: Value | undefined, folder: string): Record<string, string> {
  const named = isList(written)
    ? written.map((name) => [String(name), ''] as const)
    : Object.entries(isMapping(written) ? written : {});
  const textOf = (name: string, content: Value) => {
    if (typeof content === 'string') return content;
    return formatOf(name) === 'frontmatter' ? `---\n${JSON.stringify(content)}\n---\n` : JSON.stringify(content);
  };
  return Object.fromEntries(named.map(([name, content]) => [resolve(folder, name), textOf(name, content ?? '')]));
}

/** `facts` gives the branch, and the facts of files by their path: `{ hero.png: { width: 1200 } }`. */
function filesOf(contents: Record<string, string>, facts: Mapping, folder: string): Files {
  const branch = facts['git.branch'] ?? find(facts, ['git', 'branch']);
  const described = new Map(
    Object.entries(facts).flatMap(([name, about]) =>
      isMapping(about) && name !== 'git' ? [[resolve(folder, name), about] as const] : [],
    ),
  );
  const files = memoryFiles({
    ...Object.fromEntries([...described].flatMap(([path, { exists }]) => (exists === false ? [] : [[path, '']]))),
    ...(typeof branch === 'string' && { [`${ROOT}/.git/HEAD`]: `ref: refs/heads/${branch}\n` }),
    ...contents,
  });
  const given = (path: string, fact: string) => {
    const value = described.get(path)?.[fact];
    return typeof value === 'string' || typeof value === 'number' ? value : undefined;
  };
  return {
    ...files,
    stat: (path) =>
      given(path, 'size') === undefined ? files.stat(path) : { kind: 'file', size: Number(given(path, 'size')) },
    sha256: (path) => String(given(path, 'sha256') ?? files.sha256(path)),
    image: (path, fact) => given(path, fact) ?? files.image(path, fact),
  };
}

function pathEffect(rule: Rule, example: Value, contents: Record<string, string>): Effect {
  const { path: written, action } = isMapping(example) ? example : { path: example, action: undefined };
  if (typeof written !== 'string') throw new Failure('an example here is a path, or { path, action }');
  const path = resolve(ROOT, written.replace(/^~(?=\/)/, HOME));
  if (action === 'change' || action === 'delete') contents[path] ??= '';
  if (rule.subject === 'reads') return { kind: 'read', path };
  return action === 'delete' ? { kind: 'delete', path } : { kind: 'write', path, content: () => '', partial: false };
}

const judgeDocument = (run: Run, rule: Rule, value: Value, folder: string): Finding[] =>
  findingsOf(run, faultsOf(run, [rule], { value, facts: factsAt(run, folder), where: {} }));

/** What the rule says of one example, whatever its level and whatever the config waives or ignores. */
export function judgeExample(standard: Standard, rule: Rule, example: Value): Report {
  const isWrapped = isMapping(example) && ['$subject', '$files', '$facts'].some((key) => key in example);
  const {
    $subject: given = null,
    $files,
    $facts,
  } = isWrapped ? example : { $subject: example, $files: null, $facts: null };
  const facts = isMapping($facts) ? $facts : {};
  const name = sampleName(rule);
  const folder = resolve(ROOT, { files: `${name}/..`, folders: name }[rule.subject as string] ?? '');
  const contents = { ...contentsOf($files, folder), ...(rule.subject === 'folders' && contentsOf(given, folder)) };
  const effect = rule.subject === 'writes' || rule.subject === 'reads' ? pathEffect(rule, given, contents) : undefined;
  const world: World = { files: filesOf(contents, facts, folder), home: HOME, temporary: ['/tmp'] };
  const passed = facts.passedSinceEdit;
  const run = startRun({
    root: ROOT,
    caseless: false,
    standard: { ...standard, waivers: [], ignore: compileGlob([]) },
    world,
    today: () => '',
    passedSinceEdit: (command) =>
      isList(passed) ? passed.includes(command) : (isMapping(passed) ? passed[command] : passed) === true,
  });

  function subject(): Subject {
    switch (rule.subject) {
      case 'files':
        return {
          kind: 'file',
          path: name,
          rules: [rule],
          content: isMapping(given) ? String(given.text) : String(given),
        };
      case 'folders':
        return { kind: 'folder', path: name, rules: [rule] };
      case 'command':
        if (typeof given !== 'string') throw new Failure('an example here is a command line');
        return { kind: 'call', effects: readLine(given, resolve(ROOT, String(facts.cwd ?? '')), world) };
      case 'tool':
        return { kind: 'call', tool: { name: String(facts.tool ?? name), input: given }, effects: [] };
      case 'event':
        return { kind: 'stop', changed: [given ?? []].flat().map(String) };
      default:
        return { kind: 'call', effects: effect ? [effect] : [] };
    }
  }

  // Text stands for the file's content, and anything else for the document itself.
  const isText =
    typeof given === 'string' ||
    (isMapping(given) && Object.keys(given).join() === 'text' && (rule.format ?? formatOf(name) ?? 'text') === 'text');
  const findings =
    rule.subject === 'files' && !isText ? judgeDocument(run, rule, given, folder) : judge(run, [subject()]).findings;
  return reportOf(
    findings
      .filter((finding) => (finding.rule ?? rule.id) === rule.id)
      .map((finding) => ({ ...finding, level: 'block' })),
  );
}
