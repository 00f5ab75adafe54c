/** Subcommands that change nothing. */
export const LOOKING =
  'status log diff show blame grep shortlog describe rev-parse rev-list merge-base ls-files ls-tree ls-remote ' +
  'cat-file for-each-ref show-ref name-rev check-ignore diff-tree diff-index whatchanged count-objects help version';

/** Subcommands that change nothing when they have no operand, or one of these words. */
export const LISTING: Readonly<Record<string, string>> = {
  branch: '--list -l --contains --merged --no-merged',
  tag: '--list -l',
  remote: 'show get-url',
  reflog: 'show',
  config: '--get --get-all --get-regexp --list -l get list',
  worktree: 'list',
  'symbolic-ref': '--short',
};

/** Subcommands that leave the working files as they are. */
export const BOOKKEEPING = 'add commit push fetch tag branch remote config notes init';

/** Subcommands that print only names of branches, tags and commits. */
export const NAMING = 'rev-parse rev-list merge-base describe symbolic-ref name-rev branch tag remote';

/** Subcommands that print the working files that they are given. */
export const READING = 'diff blame grep show log';

/** Options with which they print names and counts instead. */
export const SUMMARISING = '-s --no-patch --stat --numstat --shortstat --name-only --name-status --quiet';
