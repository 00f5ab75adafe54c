# The baseline level of the Kubernetes Pod Security Standards, v1.37.
# https://kubernetes.io/docs/concepts/security/pod-security-standards/
let:
  # A document that is not a Kubernetes object yields no pods, and so passes.
  kind: { if: [{ "===": [{ type: { var: "" } }, mapping] }, { var: [kind, null] }, null] }
  objects:
    if:
      - "!==": [{ type: { use: kind } }, string]
      - []
      - matches:
          [
            { use: kind },
            "^(Pod|PodTemplate|Deployment|(Stateful|Daemon|Replica)Set|ReplicationController|(Cron)?Job)?List$",
          ]
      - select: [{ var: "" }, items?.*, items?.*.items?.*, items?.*.items?.*.items?.*]
      - [{ var: "" }]
  # The items of a PodList or the like need not repeat their kind. Where that lies in a List, they may be of any.
  workloads:
    filter:
      - use: objects
      - matches:
          - var: [kind, { use: kind }]
          - ^(Deployment|(Stateful|Daemon|Replica)Set|ReplicationController|(Cron)?Job|PodTemplate|(?=List))(List)?$
  # Each has `metadata` and `spec`.
  pods:
    merge:
      - filter: [{ use: objects }, { in: [{ var: [kind, { use: kind }] }, [Pod, PodList, List]] }]
      - select: [{ use: workloads }, spec?.template?, spec?.jobTemplate?.spec?.template?, template?]
  specs:
    merge:
      - select: [{ use: pods }, spec?]
      # Containers that stand a level too high are judged all the same.
      - filter:
          - merge: [{ use: pods }, { select: [{ use: workloads }, spec?, spec?.jobTemplate?.template?.spec?] }]
          - exists: containers
  containers: { select: [{ use: specs }, containers?.*, initContainers?.*, ephemeralContainers?.*] }
  # The security contexts of pods and of containers.
  contexts: { select: [{ merge: [{ use: specs }, { use: containers }] }, securityContext?] }
  # Pods that have no user namespace of their own.
  hostUserSpecs: { filter: [{ use: specs }, { "!=": [{ var: [hostUsers, true] }, false] }] }
  hostUserContainers:
    select: [{ use: hostUserSpecs }, containers?.*, initContainers?.*, ephemeralContainers?.*]
---
id: k8s-host-namespaces
title: Pods do not share the host's namespaces
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: specs }
assert:
  and:
    - "!=": [{ var: [hostNetwork, false] }, true]
    - "!=": [{ var: [hostPID, false] }, true]
    - "!=": [{ var: [hostIPC, false] }, true]
fix: Remove hostNetwork, hostPID and hostIPC. Reach the pod through a Service.
examples:
  pass:
    - { kind: Pod, spec: { hostNetwork: false, hostPID: null } }
    - { kind: ConfigMap, spec: { hostNetwork: true } }
    - { kind: Deployment, spec: { replicas: 2 } }
    - { kind: AllowList, items: [a, b] }
    - { kind: [not, an, object] }
    - [{ op: add, path: /spec }]
  block:
    - { kind: Pod, spec: { hostNetwork: true } }
    - { kind: DaemonSet, spec: { template: { spec: { hostPID: true } } } }
    - { kind: CronJob, spec: { jobTemplate: { spec: { template: { spec: { hostIPC: true } } } } } }
    - { kind: PodTemplate, template: { spec: { hostIPC: true } } }
    - { kind: List, items: [{ kind: Service }, { kind: Pod, spec: { hostPID: true } }] }
    - { kind: List, items: [{ kind: List, items: [{ kind: Pod, spec: { hostPID: true } }] }] }
    - { kind: PodList, items: [{ spec: { hostPID: true } }] }
    - { kind: List, items: [{ kind: PodList, items: [{ spec: { hostPID: true } }] }] }
    - { kind: Deployment, spec: { template: { hostPID: true, containers: [] } } }
    - { kind: Deployment, spec: { hostPID: true, containers: [] } }
  undecidable:
    - { kind: Pod, spec: { hostNetwork: "yes" } }
---
id: k8s-privileged
title: Containers are not privileged
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: containers }
assert: { "!=": [{ var: [securityContext.privileged, false] }, true] }
fix: Remove privileged, and add only the capabilities that the container needs.
examples:
  pass:
    - { kind: Pod, spec: { containers: [{ securityContext: { privileged: false } }, { securityContext: null }] } }
  block:
    - { kind: Pod, spec: { containers: [{ securityContext: { privileged: true } }] } }
    - { kind: Pod, spec: { initContainers: [{ securityContext: { privileged: true } }] } }
    - { kind: Pod, spec: { ephemeralContainers: [{ securityContext: { privileged: true } }] } }
  undecidable:
    - { kind: Pod, spec: { containers: app } }
    - { kind: Pod, spec: { containers: { name: app } } }
---
id: k8s-host-process
title: Windows containers do not run as host processes
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: contexts }
assert: { "!=": [{ var: [windowsOptions.hostProcess, false] }, true] }
fix: Remove windowsOptions.hostProcess.
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { windowsOptions: {} } } }
  block:
    - { kind: Pod, spec: { securityContext: { windowsOptions: { hostProcess: true } } } }
---
id: k8s-capabilities
title: Containers add only default capabilities
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: containers }, securityContext?.capabilities?.add?] }
assert:
  every:
    - var: ""
    - in:
        - var: ""
        - [
            AUDIT_WRITE,
            CHOWN,
            DAC_OVERRIDE,
            FOWNER,
            FSETID,
            KILL,
            MKNOD,
            NET_BIND_SERVICE,
            SETFCAP,
            SETGID,
            SETPCAP,
            SETUID,
            SYS_CHROOT,
          ]
message: capabilities.add names a capability outside the default set
fix: Remove the capability from capabilities.add. Names are in upper case, without CAP_.
examples:
  pass:
    - { kind: Pod, spec: { containers: [{ securityContext: { capabilities: { add: [CHOWN] } } }] } }
  block:
    - { kind: Pod, spec: { containers: [{ securityContext: { capabilities: { add: [CHOWN, NET_RAW] } } }] } }
---
id: k8s-host-path
title: Pods mount no hostPath volumes
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: specs }, volumes?.*.hostPath?] }
assert: false
message: a volume mounts a path of the node
fix: Use an emptyDir, a configMap or a persistentVolumeClaim.
examples:
  pass:
    - { kind: Pod, spec: { volumes: [{ name: a, emptyDir: {} }] } }
  block:
    - { kind: Pod, spec: { volumes: [{ name: a, hostPath: { path: /var } }] } }
---
id: k8s-host-ports
title: Containers bind no host ports
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: containers }, ports?.*] }
assert: { in: [{ var: [hostPort, 0] }, [0, null]] }
fix: Remove hostPort, and expose the port through a Service.
examples:
  pass:
    - { kind: Pod, spec: { containers: [{ ports: [{ containerPort: 80 }, { hostPort: 0 }] }] } }
  block:
    - { kind: Pod, spec: { containers: [{ ports: [{ containerPort: 80, hostPort: 80 }] }] } }
---
id: k8s-host-probes
title: Probes and lifecycle hooks name no host
files: "**/*.{yaml,yml,json}"
optional: true
each:
  select:
    - select:
        - use: containers
        - livenessProbe?
        - readinessProbe?
        - startupProbe?
        - lifecycle?.postStart?
        - lifecycle?.preStop?
    - httpGet?
    - tcpSocket?
assert: { in: [{ var: [host, ""] }, ["", null]] }
fix: Remove host, so that the pod's own address is used. To send a Host header, use httpHeaders.
examples:
  pass:
    - { kind: Pod, spec: { containers: [{ livenessProbe: { httpGet: { port: 80 } } }] } }
  block:
    - { kind: Pod, spec: { containers: [{ startupProbe: { tcpSocket: { host: example.com } } }] } }
    - { kind: Pod, spec: { containers: [{ lifecycle: { preStop: { httpGet: { host: example.com } } } }] } }
---
id: k8s-apparmor
title: AppArmor is not switched off
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: contexts }, appArmorProfile?] }
assert: { in: [{ var: [type, null] }, [RuntimeDefault, Localhost]] }
fix: Set appArmorProfile.type to RuntimeDefault or Localhost.
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { appArmorProfile: { type: RuntimeDefault } } } }
  block:
    - { kind: Pod, spec: { containers: [{ securityContext: { appArmorProfile: { type: Unconfined } } }] } }
---
id: k8s-apparmor-annotation
title: AppArmor is not switched off by annotation
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: pods }, metadata?.annotations?] }
assert:
  every:
    - entries: { var: "" }
    - if:
        - and:
            [
              { startsWith: [{ var: key }, container.apparmor.security.beta.kubernetes.io/] },
              { "!!": [{ var: value }] },
            ]
        - matches: [{ var: value }, "^(runtime/default$|localhost/)"]
        - true
message: an annotation gives a container an AppArmor profile other than runtime/default or localhost/*
fix: Remove the annotation, or set it to runtime/default or localhost/PROFILE.
examples:
  pass:
    - kind: Pod
      metadata:
        annotations: { container.apparmor.security.beta.kubernetes.io/app: localhost/app, note: unconfined }
  block:
    - { kind: Pod, metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/app: unconfined } } }
---
id: k8s-selinux
title: SELinux options name a container type, and no user or role
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: contexts }, seLinuxOptions?] }
assert:
  and:
    - in: [{ var: [type, ""] }, [container_t, container_init_t, container_kvm_t, container_engine_t, "", null]]
    - in: [{ var: [user, ""] }, ["", null]]
    - in: [{ var: [role, ""] }, ["", null]]
fix: Remove user and role from seLinuxOptions, and leave type unset or use container_t.
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { seLinuxOptions: { type: container_t, level: "s0:c1" } } } }
  block:
    - { kind: Pod, spec: { securityContext: { seLinuxOptions: { type: spc_t } } } }
    - { kind: Pod, spec: { containers: [{ securityContext: { seLinuxOptions: { user: system_u } } }] } }
---
id: k8s-proc-mount
title: /proc stays masked, except in a user namespace
files: "**/*.{yaml,yml,json}"
optional: true
each: { use: hostUserContainers }
assert: { in: [{ var: [securityContext.procMount, Default] }, [Default, null]] }
fix: Remove procMount.
examples:
  pass:
    - { kind: Pod, spec: { hostUsers: false, containers: [{ securityContext: { procMount: Unmasked } }] } }
  block:
    - { kind: Pod, spec: { containers: [{ securityContext: { procMount: Unmasked } }] } }
---
id: k8s-seccomp
title: Seccomp is not switched off
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: contexts }, seccompProfile?] }
assert: { in: [{ var: [type, null] }, [RuntimeDefault, Localhost]] }
fix: Set seccompProfile.type to RuntimeDefault or Localhost.
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { seccompProfile: { type: RuntimeDefault } } } }
  block:
    - { kind: Pod, spec: { securityContext: { seccompProfile: { type: Unconfined } } } }
---
id: k8s-sysctls
title: Pods set only safe sysctls
files: "**/*.{yaml,yml,json}"
optional: true
each: { select: [{ use: specs }, securityContext?.sysctls?.*] }
assert:
  in:
    - var: name
    - - kernel.shm_rmid_forced
      - net.ipv4.ip_local_port_range
      - net.ipv4.ip_local_reserved_ports
      - net.ipv4.ip_unprivileged_port_start
      - net.ipv4.ping_group_range
      - net.ipv4.tcp_fin_timeout
      - net.ipv4.tcp_keepalive_intvl
      - net.ipv4.tcp_keepalive_probes
      - net.ipv4.tcp_keepalive_time
      - net.ipv4.tcp_notsent_lowat
      - net.ipv4.tcp_rmem
      - net.ipv4.tcp_slow_start_after_idle
      - net.ipv4.tcp_syncookies
      - net.ipv4.tcp_wmem
fix: Remove the sysctl, or have it set on the node.
examples:
  pass:
    - { kind: Pod, spec: { securityContext: { sysctls: [{ name: net.ipv4.tcp_syncookies, value: "1" }] } } }
  block:
    - { kind: Pod, spec: { securityContext: { sysctls: [{ name: kernel.msgmax, value: "1" }] } } }
