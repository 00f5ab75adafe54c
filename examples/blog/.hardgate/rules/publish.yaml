id: publish
title: An agent publishes only while the posts meet the standard
command: publish.sh
requires: [G07b, post-manifest]
examples:
  pass:
    - $subject: ./publish.sh
      $files:
        posts/a/manifest.json: { images: [{ generator: photo-gen, background: photo }] }
  block:
    - $subject: sh publish.sh
      $files:
        posts/a/manifest.json: { images: [{ generator: stat-template, background: solid }] }
