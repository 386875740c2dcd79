package controlplane

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestStartNamesTheMissingProgram(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Start(t.Context(), Options{}); err == nil || !strings.Contains(err.Error(), "etcd is not on PATH") {
		t.Fatalf("got %v", err)
	}
}

func TestPlaneServesAndCleansUp(t *testing.T) {
	if _, err := exec.LookPath("kube-apiserver"); err != nil {
		t.Skip("kube-apiserver is not on PATH")
	}
	plane, err := Start(t.Context(), Options{Controllers: true, PodSecurity: "baseline"})
	if err != nil {
		t.Fatal(err)
	}
	defer plane.Stop()

	pod := `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostPID: true, containers: [{name: a, image: a}]}}`
	out, err := plane.Kubectl(t.Context(), []byte("---\n"+pod), "apply", "-f", "-")
	if err != nil || out.Status == 0 || !strings.Contains(out.Stderr, `violates PodSecurity "baseline`) {
		t.Errorf("a hostPID pod under baseline: %+v, %v", out, err)
	}

	plane.Stop()
	if _, err := plane.Do(t.Context(), http.MethodGet, "/readyz", "", nil); err == nil {
		t.Error("the server still answers")
	}
	if _, err := os.Stat(plane.Kubeconfig()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the kubeconfig is still there: %v", err)
	}
}
