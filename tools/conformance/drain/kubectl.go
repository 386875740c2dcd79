package drain

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/daemonlint/daemonlint/tools/internal/controlplane"
)

// neededFlags adds each flag that kubectl asks for, until it would start.
func (t *trial) neededFlags(ctx context.Context) ([]string, error) {
	needs := []string{}
	for {
		out, err := t.plane.Kubectl(ctx, nil, append([]string{"drain", t.nodeName(0), "--dry-run=client"}, needs...)...)
		if err != nil || out.Status == 0 {
			return needs, err
		}
		known := len(needs)
		for _, flag := range []string{"--ignore-daemonsets", "--force", "--delete-emptydir-data"} {
			if strings.Contains(out.Stderr, "use "+flag) && !slices.Contains(needs, flag) {
				needs = append(needs, flag)
			}
		}
		if len(needs) == known {
			return nil, fmt.Errorf("kubectl drain: %s", out.Stderr)
		}
	}
}

// drain runs kubectl until it ends, or until nothing can happen that would let it.
func (t *trial) drain(ctx context.Context, flags []string, residents []corev1.Pod) (completes bool, err error) {
	log, err := os.Create(filepath.Join(t.dir, "kubectl.log"))
	if err != nil {
		return false, err
	}
	defer func() { _ = log.Close() }() // Only kubectl writes to it.
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(running, "kubectl", append([]string{"--kubeconfig=" + t.plane.Kubeconfig(), "drain", t.nodeName(0)}, flags...)...)
	cmd.Env, cmd.Stderr = []string{"HOME=" + t.dir}, log
	if err := cmd.Start(); err != nil {
		return false, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	var said []byte
	err = t.await(ctx, "kubectl drain", func(pods []corev1.Pod) (done bool, err error) {
		over := len(ended) > 0
		if said, err = os.ReadFile(log.Name()); err != nil || over {
			return true, err
		}
		return t.stuck(ctx, pods, stillAmong(residents, pods), said)
	})
	stop()
	failure := <-ended
	if err == nil && failure != nil && !bytes.Contains(said, []byte("error when evicting pods")) {
		err = fmt.Errorf("kubectl drain failed before any eviction: %s", said)
	}
	return failure == nil, err
}

// stuck reports whether the cluster is at rest, and refuses every eviction that kubectl is waiting for.
func (t *trial) stuck(ctx context.Context, pods, left []corev1.Pod, said []byte) (bool, error) {
	left = slices.DeleteFunc(left, func(pod corev1.Pod) bool {
		owner := metav1.GetControllerOf(&pod)
		return (owner != nil && owner.Kind == "DaemonSet") || pod.Annotations[corev1.MirrorPodAnnotationKey] != ""
	})
	if !bytes.Contains(said, []byte("error when evicting pods")) || len(left) == 0 {
		return false, nil
	}
	if settled, err := t.settled(ctx, pods, anyWorkload); err != nil || !settled {
		return false, err
	}
	if current, err := t.budgetsCurrent(ctx, pods); err != nil || !current {
		return false, err
	}
	for _, pod := range left {
		eviction := fmt.Sprintf(`{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"name":%q},"deleteOptions":{"dryRun":["All"],"preconditions":{"uid":%q}}}`, pod.Name, pod.UID)
		reply, err := t.plane.Do(ctx, http.MethodPost, t.podPath(pod.Name)+"/eviction", controlplane.JSON, []byte(eviction))
		if err != nil || (reply.Status != http.StatusTooManyRequests && reply.Status != http.StatusInternalServerError) {
			return false, err
		}
	}
	// A pod that went in the meantime has spent a budget that its replacement restores.
	now, err := t.tend(ctx)
	return unchanged(pods, now), err
}
