import { cpSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { bad, blog, CONFIG, G07B, MANIFEST, RULE } from '../support/blog.js';
import { BIN, CHECKOUT, project } from '../support/project.js';
import { KINDS } from './blocks.js';
import { blocksOf, PAGES } from './pages.js';

/** What a page takes its reader to have, beyond the blog. */
const SETTINGS = {
  'docs/doctor.md'(p) {
    p.write('publish.sh', 'hardgate run -- true');
    p.write('Makefile', 'publish:\n\t./publish.sh\n');
    p.hardgate(['init']);
  },
  'docs/formats.md'(p) {
    p.write(CONFIG, 'packs: [kubernetes-baseline]');
    p.write('../bin/helm.sh', '#!/bin/sh\necho "kind: Service"');
    p.link('helm.sh', '../bin/helm');
  },
  'docs/shell.md': (p) => p.write(CONFIG, 'packs: [git]'),
  'docs/standard.md'(p) {
    p.write(MANIFEST, { images: [{ ...bad.images[0], background: 'photo' }] });
    p.write(RULE, G07B.replace('solid', 'photo'));
    p.commit();
    p.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    p.write(RULE, p.read(RULE).replace(/"==": (.*generator \}), photo-gen/, 'in: $1, [photo-gen, stat-template]'));
  },
};

function projectFor(page) {
  const p = page.startsWith('docs/') ? blog() : project();
  if (page.startsWith('examples/')) cpSync(`${CHECKOUT}/${dirname(page)}`, p.root, { recursive: true });
  p.write('../bin/.keep', '');
  p.link(BIN, '../bin/hardgate');
  Object.assign(p.env, { PATH: `${p.path('../bin')}:${p.env.PATH}`, NO_UPDATE_NOTIFIER: '1' });
  SETTINGS[page]?.(p);
  return p;
}

test.each(PAGES.filter((page) => blocksOf(page).length > 0))('the examples of %s work, in order', (page) => {
  const p = projectFor(page);
  for (const { kind, body } of blocksOf(page)) {
    expect(Object.keys(KINDS)).toContain(kind);
    KINDS[kind](p, body);
  }
});
