# The restricted level of the Kubernetes Pod Security Standards, v1.37. Its rules add to those of the baseline level.
# https://kubernetes.io/docs/concepts/security/pod-security-standards/
include: [kubernetes-baseline]
---
let:
  # Windows has no seccomp, capabilities or privilege escalation.
  linuxSpecs: { filter: [{ use: specs }, { "!==": [{ var: [os.name, linux] }, windows] }] }
  linuxContainers: { select: [{ use: linuxSpecs }, containers?.*, initContainers?.*, ephemeralContainers?.*] }
---
id: k8s-volume-types
title: Pods mount only ordinary kinds of volume
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: specs }, volumes?.*] }
assert:
  # The API server makes a volume with no source an emptyDir.
  every:
    - entries: { var: "" }
    - if:
        - or: [{ "==": [{ var: key }, name] }, { "==": [{ var: value }, null] }]
        - true
        - in:
            - var: key
            - [configMap, csi, downwardAPI, emptyDir, ephemeral, image, persistentVolumeClaim, projected, secret]
message: the volume ${name} is of a kind that is not allowed
fix: Mount the storage through a persistentVolumeClaim.
examples:
  pass:
    - { kind: Pod, spec: { volumes: [{ name: a, secret: {} }, { name: b, image: {} }, { name: c }] } }
  block:
    - { kind: Pod, spec: { volumes: [{ name: a, nfs: { server: files, path: / } }] } }
---
id: k8s-privilege-escalation
title: Containers cannot gain privileges
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: linuxContainers }
assert: { "==": [{ var: [securityContext.allowPrivilegeEscalation, null] }, false] }
message: the container ${name} does not set allowPrivilegeEscalation to false
fix: "Set securityContext.allowPrivilegeEscalation: false on every container."
examples:
  pass:
    - { kind: Pod, spec: { containers: [{ securityContext: { allowPrivilegeEscalation: false } }] } }
    - { kind: Pod, spec: { os: { name: windows }, containers: [{ name: app }] } }
  block:
    - { kind: Pod, spec: { containers: [{ name: app }] } }
    - { kind: Pod, spec: { ephemeralContainers: [{ securityContext: { allowPrivilegeEscalation: true } }] } }
---
id: k8s-run-as-non-root
title: Containers are required to run as a user other than root
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: hostUserSpecs }
assert:
  and:
    - "!=": [{ var: [securityContext.runAsNonRoot, null] }, false]
    - if:
        - "==": [{ var: [securityContext.runAsNonRoot, null] }, true]
        - every:
            - select: [{ var: "" }, containers?.*, initContainers?.*, ephemeralContainers?.*]
            - "!=": [{ var: [securityContext.runAsNonRoot, null] }, false]
        - every:
            - select: [{ var: "" }, containers?.*, initContainers?.*, ephemeralContainers?.*]
            - "==": [{ var: [securityContext.runAsNonRoot, null] }, true]
message: runAsNonRoot is false, or is set on neither the container nor its pod
fix: "Set securityContext.runAsNonRoot: true on the pod, and do not set it to false anywhere."
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { runAsNonRoot: true }, containers: [{ name: app }] } }
    - { kind: Pod, spec: { containers: [{ securityContext: { runAsNonRoot: true } }] } }
    - { kind: Pod, spec: { hostUsers: false, containers: [{ name: app }] } }
  block:
    - { kind: Pod, spec: { containers: [{ name: app }] } }
    - { kind: Pod, spec: { os: { name: windows }, containers: [{ name: app }] } }
    - kind: Pod
      spec: { securityContext: { runAsNonRoot: true }, initContainers: [{ securityContext: { runAsNonRoot: false } }] }
    - kind: Pod
      spec: { securityContext: { runAsNonRoot: false }, containers: [{ securityContext: { runAsNonRoot: true } }] }
---
id: k8s-run-as-user
title: Containers do not run as user 0
files: "**/*.{yaml,yml,json}"
optional: true
each: { merge: [{ use: hostUserSpecs }, { use: hostUserContainers }] }
assert: { "!=": [{ var: [securityContext.runAsUser, null] }, 0] }
fix: Set runAsUser to another id, such as 65532.
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { runAsUser: 1000 } } }
    - { kind: Pod, spec: { hostUsers: false, securityContext: { runAsUser: 0 } } }
  block:
    - { kind: Pod, spec: { securityContext: { runAsUser: 0 } } }
    - { kind: Pod, spec: { containers: [{ securityContext: { runAsUser: 0 } }] } }
---
# k8s-seccomp judges the profiles that are set.
id: k8s-seccomp-required
title: Every container has a seccomp profile
files: "**/*.{yaml,yml,json}"
optional: true
each:
  select:
    - filter: [{ use: linuxSpecs }, { "===": [{ var: [securityContext.seccompProfile, null] }, null] }]
    - containers?.*
    - initContainers?.*
    - ephemeralContainers?.*
assert: { "!==": [{ var: [securityContext.seccompProfile, null] }, null] }
message: neither the container nor its pod sets securityContext.seccompProfile
fix: "Set securityContext.seccompProfile.type: RuntimeDefault on the pod."
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { seccompProfile: { type: RuntimeDefault } }, containers: [{ name: a }] } }
    - { kind: Pod, spec: { containers: [{ securityContext: { seccompProfile: { type: Localhost } } }] } }
    - { kind: Pod, spec: { os: { name: windows }, containers: [{ name: app }] } }
  block:
    - { kind: Pod, spec: { containers: [{ name: app }] } }
---
id: k8s-drop-capabilities
title: Containers drop all capabilities, and add back at most NET_BIND_SERVICE
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: linuxContainers }
assert:
  and:
    - if:
        - "==": [{ var: [securityContext.capabilities.drop, null] }, null]
        - false
        - some: [{ var: securityContext.capabilities.drop }, { "===": [{ var: "" }, ALL] }]
    - if:
        - "==": [{ var: [securityContext.capabilities.add, null] }, null]
        - true
        - every: [{ var: securityContext.capabilities.add }, { "==": [{ var: "" }, NET_BIND_SERVICE] }]
message: the container ${name} does not drop ALL capabilities, or adds one other than NET_BIND_SERVICE
fix: "Set securityContext.capabilities.drop: [ALL] on every container, and add nothing but NET_BIND_SERVICE."
examples:
  pass:
    - kind: Pod
      spec: { containers: [{ securityContext: { capabilities: { drop: [ALL], add: [NET_BIND_SERVICE] } } }] }
    - { kind: Pod, spec: { os: { name: windows }, containers: [{ name: app }] } }
  block:
    - { kind: Pod, spec: { containers: [{ name: app }] } }
    - { kind: Pod, spec: { containers: [{ securityContext: { capabilities: { drop: [all] } } }] } }
    - { kind: Pod, spec: { containers: [{ securityContext: { capabilities: { drop: [ALL], add: [CHOWN] } } }] } }
---
# k8s-proc-mount judges the other pods.
id: k8s-proc-mount-user-namespace
title: /proc stays masked in a user namespace too
files: "**/*.{yaml,yml,json}"
optional: true
each:
  select:
    - filter: [{ use: specs }, { "==": [{ var: [hostUsers, true] }, false] }]
    - containers?.*
    - initContainers?.*
    - ephemeralContainers?.*
assert: { in: [{ var: [securityContext.procMount, Default] }, [Default, null]] }
fix: Remove procMount.
examples:
  pass:
    - { kind: Pod, spec: { hostUsers: false, containers: [{ securityContext: { procMount: Default } }] } }
  block:
    - { kind: Pod, spec: { hostUsers: false, containers: [{ securityContext: { procMount: Unmasked } }] } }
