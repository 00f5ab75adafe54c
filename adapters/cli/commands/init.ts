import { Failure } from '../../../engine/failure.ts';
import { HOSTS } from '../../hosts/hosts.ts';
import { init } from '../../project/init.ts';
import { type Command, oneOf } from '../command.ts';
import { print } from '../streams.ts';

export const initCommand: Command = {
  summary: 'Create .hardgate/ with starter rules and a lock, and wire the hook',
  usage: '[options]',
  options: {
    host: { value: 'HOST', help: 'claude (default), codex, gemini or copilot; may be repeated' },
    pack: {
      value: 'PACK',
      help: 'add this pack, in a new project in place of git, filesystem and secrets; may be repeated',
    },
    'no-hook': { help: 'wire no hook, for a project that only publishes or runs CI' },
  },
  run(given) {
    const listed = (option: string) => given.all(option).flatMap((value) => value.split(','));
    if (given.has('no-hook') && given.has('host')) throw new Failure('--no-hook and --host contradict each other');
    const hosts =
      given.has('host') || given.has('no-hook') ? listed('host').map((host) => oneOf('host', host, HOSTS)) : undefined;
    const { root, written, notes } = init({ hosts, packs: listed('pack') });
    const lines =
      written.length > 0
        ? [`In ${root}:`, ...written.map((name) => `  wrote ${name}`)]
        : [`${root} is already set up.`];
    const next = 'Next: `hardgate check` judges the files, and `hardgate doctor` proves the wiring.';
    print(1, `${[...lines, '', ...notes, next].join('\n')}\n`);
    return 0;
  },
};
