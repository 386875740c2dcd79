//go:build !linux

package controlplane

import "os/exec"

// endWithParent needs a parent-death signal, which only Linux has.
func endWithParent(*exec.Cmd) {}
