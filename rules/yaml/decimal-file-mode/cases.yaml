-- modes --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: registry.example/web:2.0.1
  volumes:
    - name: refused
      configMap:
        name: settings
        defaultMode: 644 # want: decimal-file-mode:error "above the highest mode"
    - name: misread
      secret:
        secretName: login
        items:
          - key: password
            path: password
            mode: 400 # want: decimal-file-mode:warning "0620"
    - name: octal
      secret: {secretName: login, defaultMode: 0400}
    - name: decimal
      secret: {secretName: login, defaultMode: 420}
