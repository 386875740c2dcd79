package generate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

const podsTimeout = 2 * time.Minute

// comparePods waits until every DaemonSet has its pods on the intended nodes, and wants no others.
func (t trial) comparePods(ctx context.Context) error {
	var differences []error
	err := t.plane.Await(ctx, podsTimeout, "the agents' pods", func() (done bool, err error) {
		differences, err = t.differences(ctx)
		return len(differences) == 0, err
	})
	if err != nil {
		return errors.Join(append(differences, err)...)
	}
	pods := len(slices.Concat(slices.Collect(maps.Values(intended()))...))
	fmt.Fprintf(t.env.Out, "%d DaemonSets have their %d pods on exactly the intended nodes\n", len(intended()), pods)
	return nil
}

func (t trial) differences(ctx context.Context) ([]error, error) {
	var daemonSets appsv1.DaemonSetList
	var pods corev1.PodList
	if err := errors.Join(t.plane.Get(ctx, "/apis/apps/v1/daemonsets", &daemonSets), t.plane.Get(ctx, "/api/v1/pods", &pods)); err != nil {
		return nil, err
	}
	desired, nodes := map[string]int{}, map[string][]string{}
	for _, daemonSet := range daemonSets.Items {
		desired[daemonSet.Namespace+"/"+daemonSet.Name] = int(daemonSet.Status.DesiredNumberScheduled)
	}
	for _, pod := range pods.Items {
		for _, owner := range pod.OwnerReferences {
			name := pod.Namespace + "/" + owner.Name
			nodes[name] = append(nodes[name], pod.Spec.NodeName)
		}
	}
	var differences []error
	want := intended()
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if slices.Sort(nodes[name]); !slices.Equal(nodes[name], want[name]) || desired[name] != len(want[name]) {
			differences = append(differences, fmt.Errorf("%s desires %d pods and has them on %q, not on %q", name, desired[name], nodes[name], want[name]))
		}
	}
	if len(desired) != len(want) {
		differences = append(differences, fmt.Errorf("there are %d DaemonSets, not %d", len(desired), len(want)))
	}
	return differences, nil
}
