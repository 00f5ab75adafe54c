apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: metrics
spec:
  selector:
    matchLabels: { app: metrics }
  template:
    metadata:
      labels: { app: metrics }
    spec:
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: metrics
          image: registry.example.com/metrics:1.4.2
          ports:
            - { containerPort: 9100, hostPort: 9100 }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
