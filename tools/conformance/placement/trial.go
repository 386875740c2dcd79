package placement

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"

	"github.com/daemonlint/daemonlint/tools/internal/controlplane"
)

const (
	daemonSetsPath = "/apis/apps/v1/namespaces/default/daemonsets"
	podsPath       = "/api/v1/namespaces/default/pods"
	stepLabel      = "step"
	stepTimeout    = 3 * time.Minute
)

// trial is what is created on one control plane.
type trial struct {
	name    string
	nodes   []corev1.Node
	classes []nodev1.RuntimeClass
	// steps are created one after another, each once the last has settled. The first
	// is one DaemonSet that runs everywhere, which shows that every node has been noticed.
	steps [][]appsv1.DaemonSet
}

func (t *trial) objects() []any {
	var objects []any
	for _, class := range t.classes {
		objects = append(objects, class)
	}
	for _, daemonSet := range slices.Concat(t.steps...) {
		objects = append(objects, daemonSet)
	}
	return objects
}

// observe returns what Kubernetes does with each DaemonSet, and `kubectl get nodes -o yaml`.
func (t *trial) observe(ctx context.Context) (map[string]outcome, string, error) {
	plane, err := controlplane.Start(ctx, controlplane.Options{Controllers: true})
	if err != nil {
		return nil, "", err
	}
	defer plane.Stop()
	for _, node := range t.nodes {
		if err := plane.Create(ctx, "/api/v1/nodes", node); err != nil {
			return nil, "", err
		}
	}
	for _, class := range t.classes {
		if err := plane.Create(ctx, "/apis/node.k8s.io/v1/runtimeclasses", class); err != nil {
			return nil, "", err
		}
	}
	for i := range t.steps {
		if err := t.runStep(ctx, plane, i); err != nil {
			return nil, "", err
		}
	}
	outcomes, settled, err := t.look(ctx, plane, stepLabel)
	if err != nil {
		return nil, "", err
	}
	if created := len(slices.Concat(t.steps...)); !settled || len(outcomes) != created {
		return nil, "", fmt.Errorf("the %d DaemonSets did not stay settled", created)
	}
	dump, err := plane.Kubectl(ctx, nil, "get", "nodes", "-o", "yaml")
	if err == nil && dump.Status != 0 {
		err = fmt.Errorf("kubectl get nodes: %s", dump.Stderr)
	}
	return outcomes, dump.Stdout, err
}

func (t *trial) runStep(ctx context.Context, plane *controlplane.Plane, step int) error {
	for _, daemonSet := range t.steps[step] {
		if err := plane.Create(ctx, daemonSetsPath, daemonSet); err != nil {
			return err
		}
	}
	return plane.Await(ctx, stepTimeout, "the pods of step "+strconv.Itoa(step), func() (bool, error) {
		outcomes, settled, err := t.look(ctx, plane, stepLabel+"="+strconv.Itoa(step))
		if step == 0 {
			for _, node := range t.nodes {
				settled = settled && outcomes[t.steps[0][0].Name].verdicts[node.Name] == "runs"
			}
		}
		return settled, err
	})
}

// look reads the DaemonSets and pods with a label. They are settled when the
// controller has made every pod and the scheduler has tried each.
func (t *trial) look(ctx context.Context, plane *controlplane.Plane, selector string) (outcomes map[string]outcome, settled bool, err error) {
	query := "?labelSelector=" + url.QueryEscape(selector)
	var daemonSets appsv1.DaemonSetList
	if err := plane.Get(ctx, daemonSetsPath+query, &daemonSets); err != nil {
		return nil, false, err
	}
	outcomes = map[string]outcome{}
	missing := 0
	for _, daemonSet := range daemonSets.Items {
		if daemonSet.Status.ObservedGeneration == 0 {
			return nil, false, nil
		}
		o := outcome{desired: int(daemonSet.Status.DesiredNumberScheduled), verdicts: map[string]string{}}
		for _, node := range t.nodes {
			o.verdicts[node.Name] = "excluded"
		}
		outcomes[daemonSet.Name] = o
		missing += o.desired
	}
	var pods corev1.PodList
	if err := plane.Get(ctx, podsPath+query, &pods); err != nil {
		return nil, false, err
	}
	for _, pod := range pods.Items {
		verdicts := outcomes[pod.Labels["app"]].verdicts
		switch {
		case pod.Spec.NodeName != "":
			verdicts[pod.Spec.NodeName] = "runs"
		case slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonUnschedulable }):
			// The controller ties each pod to its node with this one term.
			term := pod.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0]
			verdicts[term.MatchFields[0].Values[0]] = "pending"
		default:
			continue
		}
		missing--
	}
	return outcomes, missing == 0, nil
}
