package drain

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/daemonlint/daemonlint/tools/internal/controlplane"
)

func (t *trial) podPath(name string) string { return t.collection("v1", "Pod") + "/" + name }

// tend does a kubelet's work: it makes scheduled pods ready, and ends those that
// are being deleted. It returns the pods as it found them.
func (t *trial) tend(ctx context.Context) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := t.plane.Get(ctx, t.collection("v1", "Pod"), &list); err != nil {
		return nil, err
	}
	for _, pod := range list.Items {
		method, path, contentType, body := http.MethodPatch, t.podPath(pod.Name)+"/status", controlplane.StrategicPatch, ""
		switch {
		case pod.DeletionTimestamp != nil && pod.Status.Phase == corev1.PodRunning && len(pod.Finalizers) > 0:
			body = `{"status":{"phase":"Failed"}}` // A Job waits for this.
		case pod.DeletionTimestamp != nil:
			method, path, contentType = http.MethodDelete, t.podPath(pod.Name), controlplane.JSON
			body = fmt.Sprintf(`{"gracePeriodSeconds":0,"preconditions":{"uid":%q}}`, pod.UID)
		case pod.Spec.NodeName != "" && pod.Status.Phase == corev1.PodPending:
			body = `{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}`
		default:
			continue
		}
		reply, err := t.plane.Do(ctx, method, path, contentType, []byte(body))
		if err != nil {
			return nil, err
		}
		if !reply.OK() && reply.Status != http.StatusNotFound && reply.Status != http.StatusConflict {
			return nil, fmt.Errorf("%s %s: %s", method, path, reply.Message())
		}
	}
	return list.Items, nil
}

func (t *trial) await(ctx context.Context, what string, done func([]corev1.Pod) (bool, error)) error {
	var last []corev1.Pod
	return t.plane.Await(ctx, patience, what, func() (bool, error) {
		pods, err := t.tend(ctx)
		if err != nil {
			return false, err
		}
		ok, err := done(pods)
		if !ok && unchanged(last, pods) {
			// Many scenarios poll at once, and would starve the controllers that they wait for.
			time.Sleep(lull)
		}
		last = pods
		return ok, err
	})
}

func unchanged(old, now []corev1.Pod) bool {
	return slices.EqualFunc(old, now, func(a, b corev1.Pod) bool { return a.ResourceVersion == b.ResourceVersion })
}

func anyWorkload(workload) bool { return true }

func (t *trial) settle(ctx context.Context, what string) (last []corev1.Pod, err error) {
	err = t.await(ctx, what, func(pods []corev1.Pod) (bool, error) {
		last = pods
		return t.settled(ctx, pods, anyWorkload)
	})
	return last, err
}

// settled reports whether the controllers have made every pod, and each runs or has been found unschedulable.
func (t *trial) settled(ctx context.Context, pods []corev1.Pod, created func(workload) bool) (bool, error) {
	counts := map[string]int{}
	for _, pod := range pods {
		tried := pod.Spec.NodeName == "" && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonUnschedulable })
		if pod.DeletionTimestamp != nil || (pod.Status.Phase != corev1.PodRunning && !tried) {
			return false, nil
		}
		counts[pod.Labels["app"]]++
	}
	for _, w := range t.workloads {
		if !created(w) {
			continue
		}
		if complete, err := t.hasAllPods(ctx, w.live(), counts[w.name]); err != nil || !complete {
			return false, err
		}
	}
	return true, nil
}

func (t *trial) hasAllPods(ctx context.Context, w workload, count int) (bool, error) {
	switch {
	case w.kind == "DaemonSet":
		var set appsv1.DaemonSet
		err := t.plane.Get(ctx, t.collection("apps/v1", w.kind)+"/"+w.name, &set)
		return set.Status.ObservedGeneration > 0 && count == int(set.Status.DesiredNumberScheduled), err
	case w.kind == "Job" && count == 0:
		var job batchv1.Job
		err := t.plane.Get(ctx, t.collection("batch/v1", w.kind)+"/"+w.name, &job)
		return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return c.Type == batchv1.JobFailed || c.Type == batchv1.JobSuspended
		}), err
	default:
		return count == w.replicas || (w.kind == "Pod" && t.draining), nil
	}
}

// budgetsCurrent reports whether the disruption controller has seen these pods.
func (t *trial) budgetsCurrent(ctx context.Context, pods []corev1.Pod) (bool, error) {
	var list policyv1.PodDisruptionBudgetList
	if err := t.plane.Get(ctx, t.collection("policy/v1", "PodDisruptionBudget"), &list); err != nil {
		return false, err
	}
	for _, b := range list.Items {
		// It leaves the counts alone where it cannot find the pods' scale.
		if slices.ContainsFunc(b.Status.Conditions, func(c metav1.Condition) bool { return strings.Contains(c.Message, "scale subresource") }) {
			continue
		}
		selector, err := metav1.LabelSelectorAsSelector(b.Spec.Selector)
		if err != nil {
			return false, err
		}
		healthy := slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool {
			return pod.Status.Phase != corev1.PodRunning || !selector.Matches(labels.Set(pod.Labels))
		})
		if b.Status.ObservedGeneration == 0 || len(b.Status.DisruptedPods) > 0 || int(b.Status.CurrentHealthy) != len(healthy) {
			return false, nil
		}
	}
	return true, nil
}

func unscheduled(pods []corev1.Pod) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool { return pod.Spec.NodeName != "" })
}

func stillAmong(old, now []corev1.Pod) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(old), func(pod corev1.Pod) bool {
		return !slices.ContainsFunc(now, func(other corev1.Pod) bool { return other.UID == pod.UID })
	})
}
