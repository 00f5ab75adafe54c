// The project's Markdown pages, taken apart.
import { readdirSync, readFileSync } from 'node:fs';
import { CHECKOUT } from '../support/project.js';

const pagesIn = (folder) =>
  readdirSync(`${CHECKOUT}/${folder}`, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);

export const PAGES = ['README.md', 'CHANGELOG.md', ...['docs', 'examples', 'adapters'].flatMap(pagesIn)];

const FENCED = /^( *)```(.*)\n([\s\S]*?)^\1```$/gm;

const textOf = (page) => readFileSync(`${CHECKOUT}/${page}`, 'utf8');

/** `kind` is all that follows the opening fence. */
export const blocksOf = (page) =>
  [...textOf(page).matchAll(FENCED)].map(([, indent, kind, body]) => ({
    kind,
    body: body.replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));

export const proseOf = (page) => textOf(page).replace(FENCED, '');

/** As GitHub names them. */
export const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
