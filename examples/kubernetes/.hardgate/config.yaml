packs:
  - { name: kubernetes-restricted, files: deploy/** }
waivers:
  - rule: k8s-host-ports
    files: deploy/metrics.yaml
    reason: the node's collector scrapes this port
    until: 2099-12-31
