// The blog's standard, which most tests start from.
import { project } from './project.js';

export const RULE = '.hardgate/rules/G07b.yaml';
export const CONFIG = '.hardgate/config.yaml';
export const LOCK = '.hardgate/lock.json';
export const MANIFEST = 'posts/a/manifest.json';

export const G07B = `id: G07b
title: The hero image comes from the approved generator
files: posts/*/manifest.json
assert:
  and:
    - "==": [{ var: images.0.generator }, photo-gen]
    - "==": [{ var: images.0.background }, photo]
message: generator=\${images.0.generator}, background=\${images.0.background}
fix: Regenerate the hero image with photo-gen.
examples:
  pass:
    - images: [{ generator: photo-gen, background: photo }]
  block:
    - images: [{ generator: stat-template, background: solid }]
`;

/** G07b, changed so that anything passes. */
export const WIDENED = G07B.replace('  and:\n', '  or:\n    - true\n');

export const good = { images: [{ generator: 'photo-gen', background: 'photo', file: 'hero.png' }] };
export const bad = { images: [{ generator: 'stat-template', background: 'solid', file: 'hero.png' }] };

export const blog = (files) => project({ [RULE]: G07B, [MANIFEST]: good, ...files });

/** A project with the one rule R1. */
export const ruled = (rule, files) => project({ '.hardgate/rules/r.json': { id: 'R1', ...rule }, ...files });
