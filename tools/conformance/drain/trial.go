package drain

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/daemonlint/daemonlint/tools/internal/controlplane"
)

const (
	// patience is reached only where something is broken: every wait is for a condition.
	patience = 3 * time.Minute
	lull     = 400 * time.Millisecond
)

// trial is a scenario on a real control plane.
type trial struct {
	*scenario
	plane *controlplane.Plane
	dir   string
	// draining is set from the moment that Pods may be gone for good.
	draining bool
}

func (t *trial) collection(apiVersion, kind string) string {
	prefix := "/apis/"
	if apiVersion == "v1" {
		prefix = "/api/"
	}
	return prefix + apiVersion + "/namespaces/" + t.id + "/" + strings.ToLower(kind) + "s"
}

func (t *trial) create(ctx context.Context, manifest object) error {
	return t.plane.Create(ctx, t.collection(fmt.Sprint(manifest["apiVersion"]), fmt.Sprint(manifest["kind"])), manifest)
}

func (t *trial) patchNode(ctx context.Context, i int, spec object) error {
	return t.plane.Patch(ctx, "/api/v1/nodes/"+t.nodeName(i), object{"spec": spec})
}

// cordon also adds the taint, as the node lifecycle controller would.
func (t *trial) cordon(ctx context.Context, i int) error {
	return t.patchNode(ctx, i, object{"unschedulable": true, "taints": []object{{"key": corev1.TaintNodeUnschedulable, "effect": "NoSchedule"}}})
}

func (t *trial) observe(ctx context.Context) (v verdict, err error) {
	for _, step := range []func(context.Context) error{t.fillTarget, t.openOthers, t.addBudgets} {
		if err := step(ctx); err != nil {
			return v, err
		}
	}
	before, err := t.settle(ctx, "the pods before the drain")
	if err != nil {
		return v, err
	}
	if err := t.cordon(ctx, 0); err != nil {
		return v, err
	}
	if v.Needs, err = t.neededFlags(ctx); err != nil {
		return v, err
	}
	residents := slices.DeleteFunc(slices.Clone(before), func(pod corev1.Pod) bool { return pod.Spec.NodeName != t.nodeName(0) })
	t.draining = true
	if v.Completes, err = t.drain(ctx, v.Needs, residents); err != nil {
		return v, err
	}
	after, err := t.settle(ctx, "the pods after the drain")
	v.Pending = len(unscheduled(after)) - len(unscheduled(before))
	for _, pod := range stillAmong(residents, after) {
		v.Stay = append(v.Stay, pod.Labels["app"])
	}
	slices.Sort(v.Stay)
	v.Stay = slices.Compact(v.Stay)
	return v, err
}

// fillTarget makes the worst case: while the other nodes are cordoned, every pod that can goes to the first.
func (t *trial) fillTarget(ctx context.Context) error {
	if err := t.plane.Create(ctx, "/api/v1/namespaces", object{"metadata": object{"name": t.id}}); err != nil {
		return err
	}
	for i := range slices.Backward(t.nodes) {
		manifest := t.nodeObject(i)
		manifest["spec"].(object)["unschedulable"] = i > 0
		if err := t.plane.Create(ctx, "/api/v1/nodes", manifest); err != nil {
			return err
		}
	}
	if err := t.awaitScheduler(ctx, 0); err != nil {
		return err
	}
	// DaemonSets take their room first.
	for _, daemons := range []bool{true, false} {
		for _, w := range t.workloads {
			if (w.kind == "DaemonSet") != daemons {
				continue
			}
			if err := t.create(ctx, t.workloadObject(w.live())); err != nil {
				return err
			}
		}
		err := t.await(ctx, "the first pods", func(pods []corev1.Pod) (bool, error) {
			return t.settled(ctx, pods, func(w workload) bool { return !daemons || w.kind == "DaemonSet" })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// openOthers lets the remaining pods onto the other nodes. They are made anew, since
// nothing shows whether the scheduler has tried an old one again.
func (t *trial) openOthers(ctx context.Context) error {
	for i := 1; i < len(t.nodes); i++ {
		if t.nodes[i].cordoned {
			continue
		}
		if err := t.patchNode(ctx, i, object{"unschedulable": false}); err != nil {
			return err
		}
		if err := t.awaitScheduler(ctx, i); err != nil {
			return err
		}
	}
	pods, err := t.tend(ctx)
	if err != nil {
		return err
	}
	for _, pod := range unscheduled(pods) {
		if err := t.plane.Delete(ctx, t.podPath(pod.Name)); err != nil {
			return err
		}
		if i := slices.IndexFunc(t.workloads, func(w workload) bool { return w.kind == "Pod" && w.name == pod.Name }); i >= 0 {
			if err := t.create(ctx, t.workloadObject(t.workloads[i])); err != nil {
				return err
			}
		}
	}
	_, err = t.settle(ctx, "the pods on the other nodes")
	return err
}

// awaitScheduler returns once the scheduler knows that a node is open, and so every earlier change to nodes.
func (t *trial) awaitScheduler(ctx context.Context, i int) error {
	probe := workload{kind: "Pod", name: "probe", pod: "tolerations: [{key: dedicated, operator: Exists}]"}
	manifest := t.workloadObject(probe)
	manifest["spec"].(object)["nodeSelector"] = object{hostKey: t.nodeName(i)}
	if err := t.create(ctx, manifest); err != nil {
		return err
	}
	err := t.await(ctx, "the scheduler", func(pods []corev1.Pod) (bool, error) {
		return slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.Name == probe.name && pod.Spec.NodeName != "" }), nil
	})
	if err != nil {
		return err
	}
	return t.plane.Delete(ctx, t.podPath(probe.name))
}

func (t *trial) addBudgets(ctx context.Context) error {
	for i := range t.budgets {
		if err := t.create(ctx, t.budgetObject(i)); err != nil {
			return err
		}
	}
	return t.await(ctx, "the budgets' status", func(pods []corev1.Pod) (bool, error) { return t.budgetsCurrent(ctx, pods) })
}
