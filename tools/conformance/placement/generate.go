package placement

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type generator struct{ *rand.Rand }

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// amounts builds a list from pairs of name and quantity.
func amounts(pairs ...string) corev1.ResourceList {
	list := corev1.ResourceList{}
	for i := 0; i < len(pairs); i += 2 {
		list[corev1.ResourceName(pairs[i])] = resource.MustParse(pairs[i+1])
	}
	return list
}

func newNode(name string, allocatable corev1.ResourceList) corev1.Node {
	return corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name, corev1.LabelOSStable: "linux"}},
		Status:     corev1.NodeStatus{Capacity: allocatable, Allocatable: allocatable},
	}
}

func newClass(name string) nodev1.RuntimeClass {
	return nodev1.RuntimeClass{
		TypeMeta:   metav1.TypeMeta{APIVersion: "node.k8s.io/v1", Kind: "RuntimeClass"},
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Handler:    name,
	}
}

func newContainer(name string) corev1.Container {
	return corev1.Container{Name: name, Image: "registry.example/agent:1"}
}

func newTrial(name string) trial {
	t := trial{name: name}
	t.addStep(corev1.PodSpec{Containers: []corev1.Container{newContainer("main")}, Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}})
	return t
}

func (t *trial) addStep(specs ...corev1.PodSpec) {
	var step []appsv1.DaemonSet
	for i, spec := range specs {
		name := fmt.Sprintf("%s-%02d-%02d", t.name, len(t.steps), i)
		labels := map[string]string{"app": name, stepLabel: strconv.Itoa(len(t.steps))}
		step = append(step, appsv1.DaemonSet{
			TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DaemonSet"},
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
			Spec: appsv1.DaemonSetSpec{
				Selector: &metav1.LabelSelector{MatchLabels: labels},
				Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: spec},
			},
		})
	}
	t.steps = append(t.steps, step)
}
