// Command daemonlint lints and generates Kubernetes manifests.
package main

import (
	"os"

	"github.com/daemonlint/daemonlint/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], cli.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}
