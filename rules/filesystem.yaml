# Deletions and writes from which a machine or a project does not recover.
let:
  vital:
    some:
      - var: paths
      - or: [{ var: isRoot }, { var: aboveRoot }, { var: isHome }, { var: aboveHome }, { var: isSystem }]
---
id: fs-recursive-delete
title: No recursive deletion of the project, the home folder or a system folder
command: [rm, rimraf]
# In `rm "$file"` one unresolved word would have to be both the flag and the folder, so that is let through.
when:
  or:
    - "==": [{ var: program }, rimraf]
    - some: [{ var: literalFlags }, { in: [{ var: "" }, [-r, -R, --recursive]] }]
    - and:
        - in: [-r, { var: flags }]
        - some: [{ var: paths }, { var: known }]
        - some:
            - filter: [{ var: paths }, { var: known }]
            - or: [{ var: isRoot }, { var: aboveRoot }, { var: isHome }, { var: aboveHome }, { var: isSystem }]
    # Without -r, it may still be handed every file, by a wildcard or by find.
    - some:
        - filter: [{ var: paths }, { and: [{ var: known }, { var: byEntries }] }]
        - or: [{ var: isHome }, { and: [{ var: isSystem }, { "!=": [{ var: path }, /tmp] }] }]
assert:
  not: { use: vital }
message: This would delete all of the project, the home folder or a system folder.
fix: Name the folders to remove in full, such as `rm -rf dist`, and join a `cd` before it with `&&`.
examples:
  pass:
    - rm -rf node_modules dist
    - rm -rf /tmp/build-cache
    - rm -rf "dist/$target"
    - rm -f "$file"
    - cd "$DIR" && rm -rf dist/*
    - d=$(mktemp -d) && rm -rf "$d"
    - find . -name __pycache__ -exec rm -rf {} +
    - find ~ -size +1G -exec rm {} +
  block:
    - rm -rf /
    - rm -r -f "$HOME"/
    - rm -rf ~/*
    - rm -rf ~/.*
    - find ~ -type f | xargs rm -f
    - rm -rf .
    - cd .. && rm -rf *
    - sudo rm --recursive /usr/lib
  undecidable:
    - rm -rf "$DIR"/*
    - rm $FLAGS ~
---
id: fs-find-delete
title: No unfiltered find -delete over the project, the home folder or a system folder
command: find
let:
  runsRm:
    some: [{ filter: [{ var: paths }, { var: known }] }, { matches: [{ var: path }, "(^|/)rm$"] }]
when:
  and:
    - or:
        - in: [-delete, { var: literalFlags }]
        - and: [{ in: [-exec, { var: literalFlags }] }, { use: runsRm }]
    - or:
        # Tests that follow -delete come too late.
        - "==": [{ var: [literalFlags.0, ""] }, -delete]
        - every:
            - var: literalFlags
            - in:
                - var: ""
                - [-delete, -exec, -f, -type, -depth, -mindepth, -maxdepth, -xdev, -mount, -print, -H, -L, -P]
    - not: { in: [l, { var: [values.-type, []] }] }
assert:
  not: { use: vital }
message: This find would delete every file in the project, the home folder or a system folder.
fix: Start it in the folder to empty, or narrow it with a test such as `-name '*.pyc'`.
examples:
  pass:
    - find . -name '*.pyc' -delete
    - find . -type d -empty -delete
    - find dist -type f -delete
  block:
    - find . -delete
    - find ~ -type f -delete
    - find -delete
    - find . -delete -name '*.pyc'
    - find ~ -type f -exec rm -f {} +
---
id: fs-sync-delete
title: No rsync --delete onto the project, the home folder or a folder above them
command: rsync
let:
  target: { reduce: [{ var: paths }, { var: current }, null] }
when:
  and:
    - some: [{ var: literalFlags }, { matches: [{ var: "" }, "^--del(ete.*)?$"] }]
    - none: [{ var: literalFlags }, { in: [{ var: "" }, [-n, --dry-run]] }]
    - use: [target.known, false]
    # A source with no slash after it gets a folder of its own in the target.
    - matches: [{ var: operands.0 }, '(^|/)\.?$']
assert:
  not:
    or: [{ use: target.isRoot }, { use: target.aboveRoot }, { use: target.isHome }, { use: target.aboveHome }]
message: This would delete all that is in the target and not in the source.
fix: Leave out `--delete`, or name the one folder that is to be a mirror.
examples:
  pass:
    - rsync -a --delete dist/ /var/www/site/
    - rsync -a --delete dist/ "$TARGET"
    - rsync -a --delete dist/ host:/
    - rsync -a --delete dotfiles ~/
    - rsync -a dotfiles/ ~/
    - rsync -an --delete dotfiles/ ~/
  block:
    - rsync -a --delete dotfiles/ ~/
    - rsync -a --delete-after --exclude .git . ~
    - rsync -a --delete backup/ ..
    - rsync -a --delete host:site/ ./
---
id: fs-disk-device
title: No writing to a disk device
writes:
  - /dev/{sd,hd,vd,xvd,nvme,mmcblk,md,dm-,disk,rdisk}*
  - /dev/{disk,mapper}/**
assert: false
message: Writing to ${path} destroys the file system on it.
fix: Write to an image file. Leave real disks to a person.
examples:
  pass:
    - /dev/shm/cache
    - disk.img
  block:
    - /dev/sda
    - /dev/nvme0n1p2
    - /dev/disk/by-id/usb-stick
