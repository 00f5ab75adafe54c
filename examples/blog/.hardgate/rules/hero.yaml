# G07b believes the manifest. These rules look at what is really there.
id: post-manifest
title: Every post has a manifest
folders: posts/*
assert: { file: [manifest.json, exists] }
message: ${path} has no manifest.json
fix: Add a manifest.json that names the hero image.
examples:
  pass: [[manifest.json, index.md]]
  block: [[index.md]]
---
id: hero-image
title: The hero is a 1200x630 image, and not a flat template
files: posts/*/manifest.json
assert:
  and:
    - "==": [{ image: [{ var: images.0.file }, width] }, 1200]
    - "==": [{ image: [{ var: images.0.file }, height] }, 630]
    - "<": [{ image: [{ var: images.0.file }, flatness] }, 0.6]
fix: Regenerate ${images.0.file} with photo-gen at 1200x630.
examples:
  pass:
    - $subject: { images: [{ file: hero.jpg }] }
      $facts: { hero.jpg: { width: 1200, height: 630, flatness: 0.2 } }
  block:
    - $subject: { images: [{ file: hero.jpg }] }
      $facts: { hero.jpg: { width: 1200, height: 630, flatness: 0.97 } }
    - $subject: { images: [{ file: hero.jpg }] }
      $facts: { hero.jpg: { width: 800, height: 600, flatness: 0.2 } }
  undecidable:
    - images: [{ file: missing.jpg }]
