package placement

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
)

type label struct {
	key    string
	values []string
}

var nodeLabels = []label{
	{"pool", []string{"general", "gpu", "edge"}},
	{"example.com/logging", []string{"true", "True", ""}},
	{"generation", []string{"3", "5", "7", "new"}},
	{corev1.LabelArchStable, []string{"amd64", "arm64"}},
}

var nodeTaints = []corev1.Taint{
	{Key: "dedicated", Value: "monitoring", Effect: corev1.TaintEffectNoSchedule},
	{Key: "dedicated", Value: "ml", Effect: corev1.TaintEffectNoExecute},
	{Key: "node-role.kubernetes.io/control-plane", Effect: corev1.TaintEffectNoSchedule},
	{Key: "spot", Value: "true", Effect: corev1.TaintEffectPreferNoSchedule},
	{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule},
	{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoExecute},
	{Key: corev1.TaintNodeNetworkUnavailable, Effect: corev1.TaintEffectNoSchedule},
	{Key: corev1.TaintNodeMemoryPressure, Effect: corev1.TaintEffectNoSchedule},
	{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule},
}

// choosing is about which nodes a DaemonSet wants. Its pods ask for nothing, so many can be made at once.
func (g generator) choosing() trial {
	const nodes, steps, perStep = 14, 7, 50
	t := newTrial("choosing")
	for i := range nodes {
		node := newNode(fmt.Sprintf("node-%d", i), amounts("cpu", "8", "memory", "32Gi", "pods", "1000"))
		for _, l := range nodeLabels {
			if g.chance(75) {
				node.Labels[l.key] = pick(g, l.values...)
			}
		}
		if g.chance(50) {
			node.Labels["sandbox"] = "yes"
		}
		// Each taint is on one node, and some nodes have the next one too.
		if i < len(nodeTaints) {
			node.Spec.Taints = []corev1.Taint{nodeTaints[i]}
			node.Spec.Unschedulable = nodeTaints[i].Key == corev1.TaintNodeUnschedulable
			if g.chance(25) {
				node.Spec.Taints = append(node.Spec.Taints, nodeTaints[(i+1)%len(nodeTaints)])
			}
		}
		t.nodes = append(t.nodes, node)
	}
	sandbox := newClass("sandbox")
	sandbox.Scheduling = &nodev1.Scheduling{
		NodeSelector: map[string]string{"sandbox": "yes"},
		Tolerations:  []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}},
	}
	t.classes = []nodev1.RuntimeClass{sandbox}
	for range steps {
		specs := make([]corev1.PodSpec, perStep)
		for i := range specs {
			specs[i] = g.chooser(t.nodes)
		}
		t.addStep(specs...)
	}
	return t
}

func (g generator) chooser(nodes []corev1.Node) corev1.PodSpec {
	spec := corev1.PodSpec{Containers: []corev1.Container{newContainer("main")}, HostNetwork: g.chance(25), NodeSelector: map[string]string{}}
	for range g.IntN(5) {
		spec.Tolerations = append(spec.Tolerations, g.toleration())
	}
	for range pick(g, 0, 0, 0, 1, 1, 2) {
		l := pick(g, nodeLabels...)
		spec.NodeSelector[l.key] = pick(g, l.values...)
	}
	if g.chance(4) {
		spec.NodeSelector[corev1.LabelHostname] = pick(g, nodes...).Name
	}
	if g.chance(6) {
		spec.NodeName = pick(g, nodes...).Name
	}
	if g.chance(12) {
		spec.RuntimeClassName = new("sandbox")
	}
	affinity := &corev1.NodeAffinity{}
	if g.chance(55) {
		required := &corev1.NodeSelector{}
		for range 1 + g.IntN(3) {
			required.NodeSelectorTerms = append(required.NodeSelectorTerms, g.term(nodes))
		}
		affinity.RequiredDuringSchedulingIgnoredDuringExecution = required
	}
	if g.chance(10) {
		affinity.PreferredDuringSchedulingIgnoredDuringExecution = []corev1.PreferredSchedulingTerm{{Weight: 1, Preference: g.term(nodes)}}
	}
	spec.Affinity = &corev1.Affinity{NodeAffinity: affinity}
	return spec
}

// toleration matches one of the taints, or misses it in one part.
func (g generator) toleration() corev1.Toleration {
	taint := pick(g, nodeTaints...)
	t := corev1.Toleration{Key: taint.Key, Value: taint.Value, Effect: taint.Effect}
	switch g.IntN(10) {
	case 0, 1:
		t.Operator, t.Value = corev1.TolerationOpExists, ""
	case 2:
		t.Operator, t.Key, t.Value = corev1.TolerationOpExists, "", ""
	case 3:
		t.Value = pick(g, "", "monitoring", "ml", "other")
	case 4:
		t.Operator = corev1.TolerationOpEqual
	}
	if g.chance(30) {
		t.Effect = pick(g, "", corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule)
	}
	if t.Effect == corev1.TaintEffectNoExecute && g.chance(30) {
		t.TolerationSeconds = new(int64(3600))
	}
	return t
}

func (g generator) term(nodes []corev1.Node) corev1.NodeSelectorTerm {
	var term corev1.NodeSelectorTerm
	inOrNot := func() corev1.NodeSelectorOperator {
		return pick(g, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn)
	}
	for range pick(g, 0, 1, 1, 1, 2, 2, 3) {
		l := pick(g, nodeLabels...)
		r := corev1.NodeSelectorRequirement{Key: l.key}
		switch g.IntN(6) {
		case 0:
			r.Operator = pick(g, corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist)
		case 1:
			r.Key, r.Operator, r.Values = "generation", pick(g, corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt), []string{pick(g, "3", "4", "5", "7")}
		case 2:
			r.Key, r.Operator, r.Values = corev1.LabelHostname, inOrNot(), []string{pick(g, nodes...).Name, pick(g, nodes...).Name}
		default:
			r.Operator, r.Values = inOrNot(), []string{pick(g, l.values...), pick(g, l.values...)}
		}
		term.MatchExpressions = append(term.MatchExpressions, r)
	}
	if g.chance(20) {
		term.MatchFields = []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: inOrNot(), Values: []string{pick(g, nodes...).Name}}}
	}
	return term
}
