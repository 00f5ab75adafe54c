// From an agent's first event to its last.
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bad, blog, CONFIG, G07B, good, MANIFEST, RULE, WIDENED } from '../support/blog.js';
import { decision } from '../support/project.js';

function started(files, prepare) {
  const p = blog(files);
  prepare?.(p);
  expect(p.event('SessionStart', { source: 'startup' }).code).toBe(0);
  let calls = 0;
  const after = (name, tool_name, tool_input, more) =>
    p.event(name, { tool_name, tool_input, tool_use_id: `call-${calls++}`, ...more });
  return Object.assign(p, {
    stop: (stop_hook_active = false) => p.event('Stop', { stop_hook_active }),
    ran: (command) =>
      after('PostToolUse', 'Bash', { command }, { tool_response: { stdout: '', stderr: '', interrupted: false } }),
    failed: (command, error = 'Exit code 1') => after('PostToolUseFailure', 'Bash', { command }, { error }),
    edited: (name) => after('PostToolUse', 'Write', { file_path: p.path(name), content: '' }, { tool_response: {} }),
  });
}

describe('the start', () => {
  test('gives the rules in force, and those most often broken', () => {
    const p = blog();
    p.Write(MANIFEST, bad);
    expect(p.event('SessionStart').stdout).toMatch(
      /1 rule, not locked.*G07b.*approved generator.*Most often broken here: G07b \(1 time\)/,
    );
  });

  test('tells the person of a broken gate', () => {
    const { code, stdout } = blog({ [RULE]: 'id: [' }).event('SessionStart');
    expect([code, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringContaining(RULE)]);
  });
});

describe('the stop sweep', () => {
  const facts = {
    '.hardgate/rules/f.yaml': 'id: FACT\nfiles: posts/*/manifest.json\nassert: { file: [hero.png, exists] }',
    'posts/a/hero.png': '',
  };
  const folders = {
    '.hardgate/rules/f.yaml': 'id: FOLDER\nfolders: posts/*\nassert: { file: [manifest.json, exists] }',
  };
  const backdate = (p, name) => fs.utimesSync(p.path(name), 1e9, 1e9);
  test.each([
    ['a spoiled file', {}, (p) => p.write(MANIFEST, bad), 'G07b'],
    ['a spoiled file with an old date', {}, (p) => [p.write(MANIFEST, bad), backdate(p, MANIFEST)], 'G07b'],
    [
      'a folder that is moved in',
      { 'draft/manifest.json': bad },
      (p) => fs.renameSync(p.path('draft'), p.path('posts/b')),
      'G07b',
    ],
    ['a fact that is removed', facts, (p) => p.remove('posts/a/hero.png'), 'FACT'],
    [
      'a fact that is removed from an ignored folder',
      { ...facts, [CONFIG]: 'ignore: [posts/a/hero.png]' },
      (p) => p.remove('posts/a/hero.png'),
      'FACT',
    ],
    [
      'a spoiled file in a nested project',
      { [`sub/${RULE}`]: G07B },
      (p) => p.write(`sub/${MANIFEST}`, bad),
      'sub/posts',
    ],
    ['a new folder', folders, (p) => fs.mkdirSync(p.path('posts/b')), 'FOLDER'],
    ['a file removed from a folder', folders, (p) => p.remove(MANIFEST), 'FOLDER'],
    ['a broken rule', {}, (p) => p.write(RULE, 'id: ['), 'G07b.yaml'],
    [
      'a spoiled file, then a resumed session',
      {},
      (p) => [p.write(MANIFEST, bad), p.event('SessionStart', { source: 'resume' })],
      'G07b',
    ],
  ])('catches %s', (_, files, change, named) => {
    const p = started(files);
    expect(decision(p.stop())).toBe('pass');
    change(p);
    const reply = p.stop();
    expect([decision(reply), reply.stderr]).toEqual(['refuse', expect.stringContaining(named)]);
  });

  test('leaves old violations alone, even under a new rule', () => {
    const p = started({ [MANIFEST]: bad, 'old/x.json': bad, ...facts, 'posts/b/manifest.json': good });
    p.write('notes.md', '');
    p.write('.hardgate/rules/new.yaml', G07B.replace('G07b', 'G08').replace('posts/*/manifest', 'old/*'));
    expect(decision(p.stop())).toBe('pass');
  });

  test('reaches a nested project that the agent has edited', () => {
    const p = started({ [`sub/${RULE}`]: G07B });
    p.spawn('sleep', ['0.02']);
    p.write(`sub/${MANIFEST}`, bad);
    p.edited(`sub/${MANIFEST}`);
    expect(p.stop().stderr).toContain(`sub/${MANIFEST}`);
  });

  test('leaves alone a nested project that is untouched or invalid', () => {
    const stopRule = 'id: NEVER\nevent: stop\nassert: false';
    const p = started({ [`a/${RULE}`]: G07B, [`a/${MANIFEST}`]: bad, [`b/${RULE}`]: stopRule, [`c/${RULE}`]: 'id: [' });
    p.write('c/notes.md', '');
    expect(decision(p.stop())).toBe('pass');
  });

  describe('in a repository with an old violation', () => {
    const old = (prepare) => started({ [MANIFEST]: bad }, (p) => [p.commit(), prepare?.(p)]);

    test('an edit that is undone is no change, unless it undoes work from before the run', () => {
      const undo = (p) => [p.write(MANIFEST, '{}'), p.git('checkout', MANIFEST), decision(p.stop())][2];
      expect([undo(old()), undo(old((p) => p.write(MANIFEST, good)))]).toEqual(['pass', 'refuse']);
    });

    test.each([
      ['committed', (p) => p.commit()],
      ['hidden from git', (p) => p.git('update-index', '--assume-unchanged', MANIFEST)],
    ])('a change counts although it is %s', (_, hide) => {
      const p = old();
      p.write(MANIFEST, { ...bad, more: 1 });
      hide(p);
      expect(decision(p.stop())).toBe('refuse');
    });

    test('a worktree is judged although only a shell line entered it', () => {
      const p = old();
      p.git('worktree', 'add', '../tree');
      p.ran('cd ../tree && ls');
      p.write('../tree/posts/b/manifest.json', bad);
      expect(decision(p.stop())).toBe('pass');
      p.ran('cd ../tree && node gen.js');
      expect(decision(p.stop())).toBe('refuse');
    });

    test('a new worktree is judged by what changes in it', () => {
      const p = old();
      p.git('worktree', 'add', '../tree');
      const stop = () => decision(p.event('Stop', { cwd: p.path('../tree') }));
      expect(stop()).toBe('pass');
      p.write('../tree/posts/b/manifest.json', bad);
      p.git('-C', '../tree', 'add', '-A');
      p.git('-C', '../tree', 'commit', '-m', 'more');
      expect(stop()).toBe('refuse');
    });
  });

  test('tells the person of a warning', () => {
    const p = started({ [RULE]: `${G07B}\nlevel: warn\n` });
    p.write(MANIFEST, bad);
    const { code, stdout } = p.stop();
    expect([code, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining('G07b') }]);
  });

  test('holds to the approved rule', () => {
    const p = started({}, (fresh) => fresh.hardgate(['lock']));
    p.write(RULE, WIDENED);
    expect(JSON.parse(p.stop().stdout).systemMessage).toMatch(/G07b was changed/);
    p.write(MANIFEST, bad);
    expect(decision(p.stop())).toBe('refuse');
  });

  test('refuses three times for the same findings, then tells the person', () => {
    const p = started();
    p.write(MANIFEST, bad);
    const replies = [false, true, true, true].map(p.stop);
    expect(replies.map(decision)).toEqual(['refuse', 'refuse', 'refuse', 'pass']);
    expect(JSON.parse(replies[3].stdout).systemMessage).toContain('G07b');
    p.write('posts/b/manifest.json', bad);
    expect(decision(p.stop())).toBe('refuse');
  });

  test('judges every file if it missed the start', () => {
    expect(decision(blog({ [MANIFEST]: bad }).event('Stop'))).toBe('refuse');
  });

  test('gives stop rules the changed paths', () => {
    const rule =
      'id: LOG\nevent: stop\nwhen: { some: [{ var: changed }, { glob: [{ var: "" }, src/**] }] }\nassert: { in: [CHANGES.md, { var: changed }] }';
    const p = started({ '.hardgate/rules/stop.yaml': rule, 'src/a.js': '' });
    const answers = [() => {}, () => p.remove('src/a.js'), () => p.write('CHANGES.md', '')].map(
      (change) => [change(), decision(p.stop())][1],
    );
    expect(answers).toEqual(['pass', 'refuse', 'pass']);
  });
});

describe('passedSinceEdit', () => {
  const rule = {
    '.hardgate/rules/t.yaml': 'id: TESTED\ncommand: git push\nassert: { passedSinceEdit: npm test }',
    '.gitignore': 'dist\n',
  };
  test.each([
    ['never run', () => {}, 'refuse'],
    ['passed', (p) => p.ran('cd . && npm test'), 'pass'],
    ['passed with its output kept', (p) => [p.write('out.log', ''), p.ran('npm test > out.log 2>&1')], 'pass'],
    [
      'passed, then committed and built',
      (p) => [p.ran('npm test'), p.ran('git commit -m x'), p.write('dist/a.js', '')],
      'pass',
    ],
    ['passed, then edited elsewhere', (p) => [p.ran('npm test'), p.edited('../notes.md')], 'pass'],
    ['failed', (p) => p.failed('npm test'), 'refuse'],
    ['passed, then failed', (p) => [p.ran('npm test'), p.failed('npm test')], 'refuse'],
    ['asked for help', (p) => p.ran('npm test -h'), 'refuse'],
    ['another command', (p) => p.ran('echo npm test'), 'refuse'],
    ...['npm test | tail', 'npm test || true', 'npm test; echo', 'npm test &', 'npm test && sed -i s/a/b/ a.js'].map(
      (line) => [line, (p) => p.ran(line), 'refuse'],
    ),
    ['passed elsewhere', (p) => p.ran('cd /tmp && npm test'), 'refuse'],
    ['passed in another package', (p) => p.ran('npm --prefix /tmp/other test'), 'refuse'],
    ['passed, then merged', (p) => p.ran('npm test && git pull'), 'refuse'],
    ['passed, then a script moved a file', (p) => [p.ran('npm test'), p.git('mv', MANIFEST, 'a.json')], 'refuse'],
    ['passed, then a script deleted a file', (p) => [p.ran('npm test'), p.remove(MANIFEST)], 'refuse'],
    ['passed after a deletion', (p) => [p.remove(MANIFEST), p.ran('npm test'), p.write('posts/a/dist/x', '')], 'pass'],
    ['passed, then edited', (p) => [p.ran('npm test'), p.edited('a.js')], 'refuse'],
    [
      'passed, then edited by a script',
      (p) => [p.ran('npm test'), p.spawn('sleep', ['0.02']), p.write('a.js', '')],
      'refuse',
    ],
  ])('%s', (_, history, expected) => {
    const p = started(rule, (fresh) => fresh.commit());
    history(p);
    expect(decision(p.Bash('git push'))).toBe(expected);
    expect(decision(p.Bash('git push', { session_id: 'another' }))).toBe('refuse');
  });

  test.each([
    ['git add -A && git commit -m x && git push', 'pass'],
    ['npm run lint && git push', 'pass'],
    ['git pull --rebase && git push', 'refuse'],
    ['npx prettier --write . && git push', 'refuse'],
    ['git switch other && git push', 'refuse'],
    ['git reset --hard HEAD~1 && git push', 'refuse'],
    ['git checkout -b other && git push', 'pass'],
    ['git pull && npm test && git push', 'pass'],
    ['git pull; npm test || exit 1; git push', 'pass'],
    ['git pull; (npm test || exit 1); git push', 'refuse'],
    ['git pull; f() { npm test || return; }; f; git push', 'refuse'],
    ['git pull; npm test || echo failed; git push', 'refuse'],
  ])('after a pass, %j', (line, expected) => {
    const p = started(rule);
    p.ran('npm test');
    expect(decision(p.Bash(line))).toBe(expected);
  });

  test.each(['../tree', 'dist/tree'])('a pass counts only for the checkout that it ran in, beside %s', (tree) => {
    const pushes = (line) => {
      const p = started(rule, (fresh) => [fresh.commit(), fresh.git('worktree', 'add', tree)]);
      p.ran(line);
      return ['git push', `cd ${tree} && git push`, `npm test && git -C ${tree} push`].map((push) =>
        decision(p.Bash(push)),
      );
    };
    expect(pushes('npm test')).toEqual(['pass', 'refuse', 'refuse']);
    expect(pushes(`cd ${tree} && npm test`)).toEqual(['refuse', 'pass', 'pass']);
  });

  test.each(['../tree', 'dist/tree'])(
    'a stop rule wants a pass in each checkout that was edited, beside %s',
    (tree) => {
      const stops = (edited, tested) => {
        const stopRule = { '.hardgate/rules/t.yaml': 'id: T\nevent: stop\nassert: { passedSinceEdit: npm test }' };
        const p = started({ ...rule, ...stopRule }, (fresh) => [fresh.commit(), fresh.git('worktree', 'add', tree)]);
        p.edited(`${edited}/a.js`);
        p.ran(`cd ${tested} && npm test`);
        return decision(p.event('Stop', { cwd: p.path(tested) }));
      };
      expect([stops(tree, tree), stops(tree, '.'), stops('.', tree)]).toEqual(['pass', 'refuse', 'refuse']);
    },
  );
});

describe('a stuck command', () => {
  const [typeError, port] = ['a.ts(1,1): error TS2345: no', 'listen EADDRINUSE'];
  const own = {
    [CONFIG]: 'packs: [stuck]',
    '.hardgate/rules/s.yaml': 'signal: locked database\nmatches: SQLITE_BUSY\nremedy: Close the other client.',
  };
  test.each([
    [[typeError], 'npm run build', undefined],
    [[typeError, typeError], 'npm run build 2>&1 | tail', /type error\. Read the first/],
    [[typeError, typeError], 'npm run lint', undefined],
    [[typeError, port], 'npm run build', undefined],
    [[typeError, typeError, null], 'npm run build', undefined],
    [['SQLITE_BUSY: timed out', 'SQLITE_BUSY'], 'npm run build', /Close the other client/],
  ])('after %j, %s', (errors, next, hint) => {
    const p = started(own);
    for (const error of errors) error ? p.failed('npm run build', error) : p.ran('npm run build');
    const reply = p.Bash(next);
    expect(decision(reply)).toBe('pass');
    expect(reply.stdout).toMatch(hint ?? /^$/);
  });

  test('counts in the statistics, with whether its remedy worked', () => {
    const p = started(own);
    for (const error of [port, port]) p.failed('npm start', error);
    p.Bash('npm start');
    p.ran('npm start');
    expect(JSON.parse(p.hardgate(['log', '--stats', '--format', 'json']).stdout).remedies).toEqual([
      { name: 'port in use', fired: 1, retried: 1, passed: 1 },
    ]);
  });
});

test('no argument, error text or content reaches the state folder, which is private', () => {
  const p = started({ [CONFIG]: 'packs: [stuck]' });
  p.env.HARDGATE_LOG = 'debug';
  p.Bash('TOKEN=hunter2 deploy hunter2 --password hunter2');
  p.failed('deploy hunter2', 'Permission denied: hunter2');
  p.Write(MANIFEST, { images: [{ generator: 'hunter2' }] });
  p.Bash('if hunter2 then (');
  const entries = fs
    .readdirSync(p.env.HARDGATE_HOME, { recursive: true })
    .map((name) => `${p.env.HARDGATE_HOME}/${name}`);
  const texts = entries.filter((path) => fs.statSync(path).isFile()).map((path) => fs.readFileSync(path, 'utf8'));
  expect(texts.join()).toMatch(/deploy/);
  expect(texts.join()).not.toMatch(/hunter2/);
  expect(entries.filter((path) => fs.statSync(path).mode & 0o077)).toEqual([]);
});

describe('a change of settings', () => {
  const SETTINGS = '.claude/settings.json';
  test.each([
    ['a new permission', SETTINGS, (settings) => ({ ...settings, permissions: { allow: ['Read'] } }), 'pass'],
    ['a new local file', '.claude/settings.local.json', () => ({ model: 'x' }), 'pass'],
    ['hooks switched off', '.claude/settings.local.json', () => ({ disableAllHooks: true }), 'refuse'],
    ['the hooks removed', SETTINGS, () => ({}), 'refuse'],
    ['the stop hook removed', SETTINGS, ({ hooks: { Stop: _, ...hooks } }) => ({ hooks }), 'refuse'],
    [
      'a narrower matcher',
      SETTINGS,
      ({ hooks }) => ({ hooks: { ...hooks, PreToolUse: [{ ...hooks.PreToolUse[0], matcher: 'Read' }] } }),
      'refuse',
    ],
    ['a syntax error', SETTINGS, () => '{', 'refuse'],
  ])('%s', (_, name, change, expected) => {
    const p = started({}, (fresh) => fresh.hardgate(['init']));
    p.write(name, change(JSON.parse(p.read(SETTINGS))));
    expect(decision(p.event('ConfigChange', { file_path: p.path(name) }))).toBe(expected);
  });
});

test.each([
  'uv run --index-url https://u:hunter2@example.com pytest',
  'npx --unheard-of hunter2 x',
  'uvx -Z u:hunter2 x',
  'git commit -m "remove `AKIAhunter2QWERTYUIO`"',
  'make && PASSWORD= hunter2 deploy',
])('no argument of %j is recorded', (line) => {
  const p = started();
  p.Bash(line);
  p.failed(line);
  expect(p.spawn('grep', ['-rl', line.split(' ')[0], p.env.HARDGATE_HOME]).stdout).toMatch(/log\.jsonl/);
  expect(p.spawn('grep', ['-r', 'hunter2', p.env.HARDGATE_HOME]).stdout).toBe('');
});
