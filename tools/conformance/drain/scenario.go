package drain

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"sigs.k8s.io/yaml"
)

// object is a manifest, or a part of one.
type object = map[string]any

// scenario is a small cluster of which the first node is drained.
type scenario struct {
	name      string
	nodes     []node // by default, two that differ in their disks and zones
	workloads []workload
	budgets   []budget

	id string // its namespace, and what its nodes' names start with
}

type node struct {
	disk, zone        string
	tainted, cordoned bool
}

type workload struct {
	kind, name string
	replicas   int
	minimum    int // of an autoscaler, where it is not 0
	// Further fields in YAML's flow style, in which TARGET stands for the name of the drained node.
	metadata, spec, pod, container string
	disk                           string // that it selects
}

type budget struct {
	selector string // in flow style; empty for none
	limit    string
}

const scenarioLabel = "scenario"

// fields reads YAML that this package wrote, so a failure is a bug here.
func (s *scenario) fields(flow string, more object) object {
	parsed := object{}
	if err := yaml.Unmarshal([]byte("{"+strings.ReplaceAll(flow, "TARGET", s.nodeName(0))+"}"), &parsed); err != nil {
		panic(fmt.Sprintf("scenario %q: %v", s.name, err))
	}
	maps.Copy(parsed, more)
	return parsed
}

func (s *scenario) nodeName(i int) string { return fmt.Sprintf("%s-%c", s.id, 'a'+i) }

func (s *scenario) nodeObject(i int) object {
	n, name := s.nodes[i], s.nodeName(i)
	var taints []object
	if n.tainted {
		taints = []object{{"key": "dedicated", "effect": "NoSchedule"}}
	}
	size := object{"cpu": "4", "memory": "16Gi", "pods": "110"}
	return object{
		"apiVersion": "v1", "kind": "Node",
		"metadata": object{"name": name, "labels": object{scenarioLabel: s.id, hostKey: name, "disk": n.disk, zoneKey: n.zone}},
		"spec":     object{"taints": taints, "unschedulable": n.cordoned},
		"status":   object{"capacity": size, "allocatable": size},
	}
}

// template keeps the pods on the scenario's own nodes, so that all scenarios can share one control plane.
func (s *scenario) template(w workload) object {
	selector := object{scenarioLabel: s.id}
	if w.disk != "" {
		selector["disk"] = w.disk
	}
	spec := s.fields(w.pod, object{"nodeSelector": selector, "containers": []object{s.fields(w.container, object{"name": "main", "image": "app:1"})}})
	if w.kind == "Job" || w.kind == "CronJob" {
		spec["restartPolicy"] = "Never"
	}
	return object{"metadata": object{"labels": object{"app": w.name, "tier": "all"}}, "spec": spec}
}

func (s *scenario) workloadObject(w workload) object {
	template, app := s.template(w), object{"app": w.name}
	metadata := s.fields(w.metadata, object{"name": w.name, "namespace": s.id})
	apiVersion, spec := "apps/v1", s.fields(w.spec, object{"template": template})
	switch w.kind {
	case "Pod":
		metadata["labels"] = object{"app": w.name, "tier": "all"}
		return object{"apiVersion": "v1", "kind": w.kind, "metadata": metadata, "spec": template["spec"]}
	case "Job":
		apiVersion, spec["parallelism"] = "batch/v1", w.replicas
	case "CronJob":
		spec["parallelism"] = w.replicas
		apiVersion, spec = "batch/v1", object{"schedule": "@daily", "jobTemplate": object{"spec": spec}}
	case "ReplicationController":
		apiVersion, spec["replicas"], spec["selector"] = "v1", w.replicas, app
	case "DaemonSet":
		spec["selector"] = object{"matchLabels": app}
	case "StatefulSet":
		// In order, it would make no further pod after one that stays Pending.
		spec["podManagementPolicy"], spec["serviceName"] = "Parallel", w.name
		fallthrough
	default:
		spec["replicas"], spec["selector"] = w.replicas, object{"matchLabels": app}
	}
	return object{"apiVersion": apiVersion, "kind": w.kind, "metadata": metadata, "spec": spec}
}

// live returns a workload as the controllers that do not run here would leave it:
// scaled to its autoscaler's minimum, and a CronJob as one of its Jobs.
func (w workload) live() workload {
	w.replicas = cmp.Or(w.minimum, w.replicas)
	w.kind = strings.TrimPrefix(w.kind, "Cron")
	return w
}

func (s *scenario) budgetObject(i int) object {
	spec := s.fields(s.budgets[i].limit, nil)
	if selector := s.budgets[i].selector; selector != "" {
		spec["selector"] = s.fields("selector: "+selector, nil)["selector"]
	}
	return object{"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": object{"name": fmt.Sprint("budget-", i), "namespace": s.id}, "spec": spec}
}

// files returns what daemonlint is given: the nodes and the manifests.
func (s *scenario) files() (nodes, manifests json.RawMessage, err error) {
	var nodeObjects, objects []object
	for i := range s.nodes {
		nodeObjects = append(nodeObjects, s.nodeObject(i))
	}
	for _, w := range s.workloads {
		if objects = append(objects, s.workloadObject(w)); w.minimum > 0 {
			objects = append(objects, object{
				"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": object{"name": w.name, "namespace": s.id},
				"spec": object{"minReplicas": w.minimum, "maxReplicas": 9, "scaleTargetRef": object{"apiVersion": "apps/v1", "kind": w.kind, "name": w.name}},
			})
		}
	}
	for i := range s.budgets {
		objects = append(objects, s.budgetObject(i))
	}
	if nodes, err = json.Marshal(object{"apiVersion": "v1", "kind": "List", "items": nodeObjects}); err != nil {
		return nil, nil, err
	}
	manifests, err = json.Marshal(object{"apiVersion": "v1", "kind": "List", "items": objects})
	return nodes, manifests, err
}
