version: 2
project_name: daemonlint

builds:
  - main: ./cmd/daemonlint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/daemonlint/daemonlint/internal/cli.release={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, docs/*.md, schemas/*.schema.json]

checksum:
  name_template: checksums.txt

changelog:
  sort: asc
