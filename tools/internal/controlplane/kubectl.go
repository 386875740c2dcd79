package controlplane

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
)

// Output is what one run of kubectl printed, and its exit status.
type Output struct {
	Stdout, Stderr string
	Status         int
}

// Kubectl runs kubectl against this control plane. A non-zero status is an Output, not an error.
func (p *Plane) Kubectl(ctx context.Context, stdin []byte, args ...string) (Output, error) {
	own := []string{"--kubeconfig=" + p.Kubeconfig(), "--cache-dir=" + p.path("kubectl-cache")}
	cmd := exec.CommandContext(ctx, "kubectl", append(own, args...)...)
	var stdout, stderr strings.Builder
	cmd.Env = p.environment()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return Output{}, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return Output{}, err
	}
	return Output{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}, nil
}
