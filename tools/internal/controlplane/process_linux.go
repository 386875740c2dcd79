package controlplane

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a server from outliving a run that is killed or panics.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
