packs: [npm-publish]
