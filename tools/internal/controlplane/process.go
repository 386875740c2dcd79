package controlplane

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
)

var errPortTaken = errors.New("its port was taken")

type process struct {
	name  string
	log   string
	cmd   *exec.Cmd
	ended chan struct{}
}

func (p *Plane) run(ctx context.Context, name string, args ...string) error {
	log, err := os.Create(p.path(name + ".log"))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }() // The child writes through a descriptor of its own.

	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = p.dir, p.environment()
	cmd.Stdout, cmd.Stderr = log, log
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	proc := &process{name: name, log: log.Name(), cmd: cmd, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // failure reads the outcome from ProcessState.
		close(proc.ended)
	}()
	p.processes = append(p.processes, proc)
	return nil
}

// environment leaves out the user's settings: KUBECONFIG, kuberc, proxies and ETCD_ variables all change what these programs do.
func (p *Plane) environment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.dir, "KUBECONFIG=" + p.Kubeconfig()}
}

// kill skips the graceful shutdown, which takes the API server up to a minute and saves nothing that we keep.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // Fails only when it has ended already.
	<-p.ended
}

// failure is nil while the program runs, and afterwards holds the end of its log.
func (p *process) failure() error {
	select {
	case <-p.ended:
	default:
		return nil
	}
	log, err := os.ReadFile(p.log)
	if err != nil {
		return err
	}
	if strings.Contains(string(log), "address already in use") {
		return fmt.Errorf("%s: %w", p.name, errPortTaken)
	}
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	return fmt.Errorf("%s ended (%s):\n%s", p.name, p.cmd.ProcessState, strings.Join(lines[max(0, len(lines)-10):], "\n"))
}

// FreePorts returns n different loopback ports that nothing listens on now.
func FreePorts(n int) ([]int, error) {
	ports := make([]int, n)
	for i := range ports {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }() // Held until all are chosen, so that they differ.
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports, nil
}
