import type { Command, Effect, Unreadable } from '../../engine/effects.ts';
import { attempt, Failure } from '../../engine/failure.ts';
import type { World } from '../../engine/files.ts';
import { within } from '../../engine/paths.ts';
import { Unknown } from '../../engine/value.ts';
import { type Before, currentText, noFile, readable } from './current-text.ts';
import { type Applier, applyChunks, BOM } from './patch-chunks.ts';
import { type Chunk, parsePatch } from './patch-syntax.ts';
import { type Place, pathAt } from './place.ts';

/** What a patch has made of one file so far. */
interface Draft {
  base(): Before;
  readonly updates: (readonly Chunk[])[];
  readonly partial: boolean;
}

const UTF8_BOM = '239,187,191';

const unreadable = (cause: string): Unreadable => ({
  kind: 'unreadable',
  cause,
  fix: 'Resend it as literal text: "*** Begin Patch", a section for each file, "*** End Patch".',
});

/** A file as the `earlier` steps of the same call leave it. */
function textAfter(earlier: readonly Effect[], path: string, world: World): Before {
  for (const effect of earlier.toReversed()) {
    if (effect.kind === 'write' && effect.path === path) return readable(() => effect.content());
    if (effect.kind === 'delete' && within(effect.path, path) !== undefined) return undefined;
    if (effect.kind === 'tree' && effect.from && within(effect.path, path) !== undefined) {
      return new Unknown('an earlier step of the line replaces the file; send the patch on its own');
    }
  }
  const text = currentText(path, world.files);
  return typeof text === 'string' && world.files.bytes(path, 3).join() === UTF8_BOM ? BOM + text : text;
}

/** One effect for each file that a patch touches: the state in which it is left. */
export function patchEffects(patch: string, place: Place, applier: Applier, earlier: readonly Effect[] = []): Effect[] {
  const sections = attempt(() => parsePatch(patch));
  if (sections instanceof Failure) return [unreadable(`the patch cannot be read: ${sections.message}`)];

  const drafts = new Map<string, Draft | 'deleted'>();
  const draftOf = (path: string): Draft => {
    const draft = drafts.get(path);
    if (draft === 'deleted') return { base: noFile, updates: [], partial: true };
    return draft ?? { base: () => textAfter(earlier, path, place.world), updates: [], partial: true };
  };
  for (const section of sections) {
    const path = pathAt(place, section.path);
    if (section.kind === 'add') {
      drafts.set(path, { base: () => section.text, updates: [], partial: false });
    } else if (section.kind === 'delete') {
      drafts.set(path, 'deleted');
    } else {
      const draft = draftOf(path);
      const target = pathAt(place, section.moveTo ?? section.path);
      // Codex then writes the file and removes it.
      if (section.moveTo && target === path) return [unreadable(`the patch moves ${section.path} onto itself`)];
      draft.updates.push(section.chunks);
      drafts.set(path, 'deleted').set(target, { ...draft, partial: draft.partial && target === path });
    }
  }
  return [...drafts].map(([path, draft]) => {
    if (draft === 'deleted') return { kind: 'delete', path };
    const content = () =>
      draft.updates.reduce((text: Before, chunks) => applyChunks(text, chunks, applier), draft.base()) ?? noFile();
    return { kind: 'write', path, content, partial: draft.partial };
  });
}

/** What a call of Codex's `apply_patch` command does, after the line's earlier effects. */
export function commandEffects({ args, stdin, cwd }: Command, world: World, earlier: readonly Effect[]): Effect[] {
  const patch = args[0] ?? stdin ?? new Unknown('the line does not give it');
  if (patch instanceof Unknown) return [unreadable(`the patch for apply_patch is not known: ${patch.cause}`)];
  if (cwd instanceof Unknown) return [unreadable(`the folder in which apply_patch runs is not known: ${cwd.cause}`)];
  return patchEffects(patch, { cwd, world }, 'codex', earlier);
}
