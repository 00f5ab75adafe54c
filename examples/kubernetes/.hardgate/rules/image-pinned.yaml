id: image-pinned
title: Every image has a version
files: deploy/**/*.yaml
when: { in: [{ var: kind }, [Deployment, DaemonSet]] }
each: spec.template.spec.containers.*
assert: { matches: [{ var: image }, ':v?\d[^/]*$|@sha256:'] }
message: ${image} has no version
fix: Add a version tag or a digest.
examples:
  pass:
    - { kind: Deployment, spec: { template: { spec: { containers: [{ image: "web:1.4.2" }] } } } }
  block:
    - { kind: Deployment, spec: { template: { spec: { containers: [{ image: "web:latest" }] } } } }
