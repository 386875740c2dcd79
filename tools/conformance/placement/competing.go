package placement

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
)

// competing is about whether pods fit. Who gets the room depends on who comes
// first, so a step adds one DaemonSet to each lane, and lanes share no node.
func (g generator) competing() trial {
	const lanes, nodesPerLane, steps = 20, 3, 10
	t := newTrial("competing")
	for i := range lanes * nodesPerLane {
		allocatable := amounts("cpu", pick(g, "500m", "1", "2", "4"), "memory", pick(g, "512Mi", "1Gi", "4Gi"), "pods", pick(g, "5", "110", "110"))
		if g.chance(50) {
			allocatable["example.com/device"] = amounts("count", "2")["count"]
		}
		node := newNode(fmt.Sprintf("node-%d", i), allocatable)
		node.Labels["pool"] = strconv.Itoa(i / nodesPerLane)
		t.nodes = append(t.nodes, node)
	}
	heavy := newClass("heavy")
	heavy.Overhead = &nodev1.Overhead{PodFixed: amounts("cpu", "250m", "memory", "128Mi")}
	t.classes = []nodev1.RuntimeClass{heavy}
	for range steps {
		specs := make([]corev1.PodSpec, lanes)
		for lane := range specs {
			specs[lane] = g.competitor()
			specs[lane].NodeSelector = map[string]string{"pool": strconv.Itoa(lane)}
			if g.chance(4) {
				specs[lane].NodeName = t.nodes[lane*nodesPerLane].Name
			}
		}
		t.addStep(specs...)
	}
	return t
}

func (g generator) competitor() corev1.PodSpec {
	spec := corev1.PodSpec{HostNetwork: g.chance(30)}
	if g.chance(15) {
		spec.RuntimeClassName = new("heavy")
	}
	// One pod may not name a host port twice.
	ports := []int32{9100, 9101, 9102, 9103, 9104}
	g.Shuffle(len(ports), func(i, j int) { ports[i], ports[j] = ports[j], ports[i] })
	count, inits := 1+g.IntN(2), pick(g, 0, 0, 1, 2, 3)
	wholePod := g.chance(8)
	for i := range count + inits {
		container := newContainer(fmt.Sprintf("c%d", i))
		if !wholePod {
			container.Resources = g.resources()
		}
		if g.chance(30) {
			container.Ports = []corev1.ContainerPort{g.port(ports[i], spec.HostNetwork)}
		}
		if i >= count && g.chance(50) {
			container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		}
		spec.Containers = append(spec.Containers, container)
	}
	spec.Containers, spec.InitContainers = slices.Clip(spec.Containers[:count]), spec.Containers[count:]
	if wholePod {
		spec.Resources = pick(g, &corev1.ResourceRequirements{Requests: g.cpuAndMemory()}, &corev1.ResourceRequirements{Limits: g.cpuAndMemory()})
	}
	return spec
}

// cpuAndMemory picks amounts whose sums often fill a node exactly.
func (g generator) cpuAndMemory() corev1.ResourceList {
	return amounts("cpu", pick(g, "50m", "125m", "250m", "0.5"), "memory", pick(g, "32Mi", "64Mi", "128Mi", "256Mi", "100M"))
}

func (g generator) resources() corev1.ResourceRequirements {
	switch g.IntN(10) {
	case 0, 1, 2:
		return corev1.ResourceRequirements{Requests: g.cpuAndMemory()}
	case 3:
		return corev1.ResourceRequirements{Limits: g.cpuAndMemory()}
	case 4:
		return corev1.ResourceRequirements{Requests: amounts("cpu", pick(g, "0", "125m")), Limits: amounts("cpu", "8", "memory", "128Mi")}
	case 5:
		return pick(g, corev1.ResourceRequirements{}, corev1.ResourceRequirements{Limits: amounts("example.com/device", "1")})
	default:
		return corev1.ResourceRequirements{}
	}
}

func (g generator) port(number int32, hostNetwork bool) corev1.ContainerPort {
	port := corev1.ContainerPort{
		ContainerPort: number,
		Protocol:      pick(g, "", corev1.ProtocolTCP, corev1.ProtocolUDP),
		HostIP:        pick(g, "", "", "0.0.0.0", "127.0.0.1", "192.0.2.1"),
	}
	if g.chance(80) != hostNetwork {
		port.HostPort = number
	}
	return port
}
