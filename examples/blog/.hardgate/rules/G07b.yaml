id: G07b
title: The hero image comes from the approved generator
files: posts/*/manifest.json
assert:
  and:
    - "==": [{ var: images.0.generator }, photo-gen]
    - "==": [{ var: images.0.background }, photo]
message: generator=${images.0.generator}, background=${images.0.background}
fix: Regenerate the hero image with photo-gen.
examples:
  pass:
    - images: [{ generator: photo-gen, background: photo }]
  block:
    - images: [{ generator: stat-template, background: solid }]
  undecidable:
    - images: []
