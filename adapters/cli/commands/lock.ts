import { LOCK } from '../../../engine/rules/definition.ts';
import { lock } from '../../project/lock.ts';
import { inert } from '../../reporters/text.ts';
import { type Command, columns } from '../command.ts';
import { print } from '../streams.ts';

export const lockCommand: Command = {
  summary: 'Approve the rules and the config as they are now',
  usage: '',
  options: {},
  run() {
    const changes = lock();
    const listing = columns(changes.map(({ kind, name }) => [kind, inert(name)]));
    print(1, changes.length > 0 ? `Approved in ${LOCK}:\n${listing}` : `${LOCK} was already up to date.\n`);
    return 0;
  },
};
