packs: [git, filesystem, secrets]
