package validation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/daemonlint/daemonlint/tools/conformance/apply"
)

// workload holds what the controllers read from any kind of workload.
type workload struct {
	metav1.TypeMeta
	Metadata metav1.ObjectMeta
	Spec     struct {
		Template             corev1.PodTemplateSpec
		JobTemplate          batchv1.JobTemplateSpec
		CompletionMode       batchv1.CompletionMode
		ServiceName          string
		VolumeClaimTemplates []corev1.PersistentVolumeClaim
	}
}

// A hash of the usual length, for the names and labels that controllers derive from a template.
const templateHash = "5d8f7c6b9d"

// admitOffspring asks about the objects that a controller would make from the stored object, down to the first pod.
func (c *cluster) admitOffspring(ctx context.Context, stored []byte) error {
	var w workload
	if err := json.Unmarshal(stored, &w.TypeMeta); err != nil {
		return err
	}
	if !slices.Contains([]string{"Deployment", "DaemonSet", "StatefulSet", "ReplicaSet", "ReplicationController", "Job", "CronJob"}, w.Kind) {
		return nil
	}
	if err := json.Unmarshal(stored, &w); err != nil {
		return err
	}
	namespace := "/namespaces/" + w.Metadata.Namespace
	if w.Kind == "CronJob" {
		job, err := c.submit(ctx, "its Job", "/apis/batch/v1"+namespace+"/jobs", w.job())
		if err != nil {
			return err
		}
		return c.admitOffspring(ctx, job)
	}
	for _, claim := range w.Spec.VolumeClaimTemplates {
		claim.TypeMeta, claim.Namespace = metav1.TypeMeta{}, w.Metadata.Namespace
		claim.Name += "-" + w.Metadata.Name + "-0"
		if _, err := c.submit(ctx, "its claim", "/api/v1"+namespace+"/persistentvolumeclaims", claim); err != nil {
			return err
		}
	}
	_, err := c.submit(ctx, "its Pod", "/api/v1"+namespace+"/pods", w.pod())
	return err
}

func (c *cluster) submit(ctx context.Context, what, collection string, object any) ([]byte, error) {
	stored, err := c.providing(ctx, func() ([]byte, error) { return c.Submit(ctx, collection, object) })
	if refusal, ok := errors.AsType[apply.Refusal](err); ok {
		return nil, apply.Refusal(fmt.Sprintf("%s: %s", what, refusal))
	}
	return stored, err
}

func (w *workload) job() batchv1.Job {
	template := w.Spec.JobTemplate
	meta := metav1.ObjectMeta{Name: w.Metadata.Name + "-29000000", Labels: template.Labels, Annotations: template.Annotations}
	return batchv1.Job{ObjectMeta: meta, Spec: template.Spec}
}

func (w *workload) pod() corev1.Pod {
	template, name := w.Spec.Template, w.Metadata.Name
	pod := corev1.Pod{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
		GenerateName: name + "-", Labels: map[string]string{}, Annotations: template.Annotations, Finalizers: template.Finalizers,
	}}
	maps.Copy(pod.Labels, template.Labels)
	switch {
	case w.Kind == "Deployment":
		pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = templateHash
	case w.Kind == "DaemonSet":
		pinToNode(&pod.Spec)
	case w.Kind == "StatefulSet":
		w.giveIdentity(&pod)
	case w.Spec.CompletionMode == batchv1.IndexedCompletion:
		pod.Spec.Hostname = name + "-0"
	}
	return pod
}

// pinToNode replaces the required node affinity, as the DaemonSet controller does.
func pinToNode(spec *corev1.PodSpec) {
	spec.Affinity = cmp.Or(spec.Affinity, &corev1.Affinity{})
	spec.Affinity.NodeAffinity = cmp.Or(spec.Affinity.NodeAffinity, &corev1.NodeAffinity{})
	spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: []corev1.NodeSelectorRequirement{
			{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{"node-1"}},
		}}},
	}
}

// giveIdentity names a StatefulSet's first pod and binds it to its claims, which replace volumes of the same name.
func (w *workload) giveIdentity(pod *corev1.Pod) {
	pod.Name = w.Metadata.Name + "-0"
	pod.Spec.Hostname, pod.Spec.Subdomain = pod.Name, w.Spec.ServiceName
	pod.Labels[appsv1.StatefulSetPodNameLabel] = pod.Name
	pod.Labels[appsv1.StatefulSetRevisionLabel] = w.Metadata.Name + "-" + templateHash
	for _, claim := range w.Spec.VolumeClaimTemplates {
		pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Name })
		source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + pod.Name}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
	}
}
