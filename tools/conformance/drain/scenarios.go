package drain

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	hostKey = "kubernetes.io/hostname"
	zoneKey = "topology.kubernetes.io/zone"

	emptyDir = "volumes: [{name: cache, emptyDir: {}}]"
	hostPort = "ports: [{containerPort: 80, hostPort: 80}]"
	everyPod = "{matchLabels: {tier: all}}"
	oneDown  = "maxUnavailable: 1"
)

func app(name string) string     { return "{matchLabels: {app: " + name + "}}" }
func cpus(amount string) string  { return "resources: {requests: {cpu: " + amount + "}}" }
func over(limit string) []budget { return []budget{{app("web"), limit}} }

func apart(name, key string) string {
	return fmt.Sprintf("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: %s}]}}", key, app(name))
}

func together(name, key string) string {
	return strings.Replace(apart(name, key), "podAntiAffinity", "podAffinity", 1)
}

func spread(key, more string) string {
	return fmt.Sprintf("topologySpreadConstraints: [{topologyKey: %s, whenUnsatisfiable: DoNotSchedule, labelSelector: %s, %s}]", key, app("web"), more)
}

func web(kind string, replicas int) workload {
	return workload{kind: kind, name: "web", replicas: replicas}
}

func (w workload) named(name string) workload           { w.name = name; return w }
func (w workload) on(disk string) workload              { w.disk = disk; return w }
func (w workload) scaledFrom(minimum int) workload      { w.minimum = minimum; return w }
func (w workload) withMetadata(fields string) workload  { w.metadata = fields; return w }
func (w workload) withSpec(fields string) workload      { w.spec = fields; return w }
func (w workload) withPod(fields string) workload       { w.pod = fields; return w }
func (w workload) withContainer(fields string) workload { w.container = fields; return w }

func of(name string, budgets []budget, workloads ...workload) scenario {
	return scenario{name: name, workloads: workloads, budgets: budgets}.beside(node{disk: "hdd", zone: "two"})
}

// beside replaces the nodes other than the drained one.
func (s scenario) beside(others ...node) scenario {
	s.nodes = append([]node{{disk: "ssd", zone: "one"}}, others...)
	return s
}

func deployment(replicas int) workload { return web("Deployment", replicas) }

// kinds is about how kubectl treats each sort of pod.
func kinds() []scenario {
	const (
		owner   = "ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, uid: u, controller: %t}]"
		excused = "backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}"
		prefers = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: " +
			"[{weight: 100, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}]}}"
	)
	pod, job := web("Pod", 1), web("Job", 1)
	return []scenario{
		of("every flag", nil, web("DaemonSet", 0).named("agent"), pod.named("debug"), deployment(2).withPod(emptyDir)),
		of("a DaemonSet with emptyDir under two budgets", append(over("maxUnavailable: 0"), budget{"{}", oneDown}), web("DaemonSet", 0).withPod(emptyDir)),
		of("a bare Pod with emptyDir", nil, pod.withPod(emptyDir)),
		of("a volume with no source", nil, deployment(1).withPod("volumes: [{name: cache}]")),
		of("a bare Pod elsewhere", nil, pod.on("hdd").withPod(emptyDir)),
		of("a mirror pod", over("maxUnavailable: 0"), pod.withMetadata("annotations: {kubernetes.io/config.mirror: x}").withPod("nodeName: TARGET, "+emptyDir)),
		of("a Pod with a controller", nil, pod.withMetadata(fmt.Sprintf(owner, true))),
		of("a Pod with a mere owner", nil, pod.withMetadata(fmt.Sprintf(owner, false))),
		of("the other controllers", nil, web("StatefulSet", 2), web("ReplicaSet", 1).named("set"), web("ReplicationController", 1).named("old")),
		of("a pinned Job", nil, job.on("ssd")),
		of("a pinned Job with no retry", nil, job.on("ssd").withSpec("backoffLimit: 0")),
		of("a pinned Job that excuses evictions", nil, job.on("ssd").withSpec(excused)),
		of("a suspended Job", over("maxUnavailable: 0"), job.withSpec("suspend: true").withPod(emptyDir)),
		of("a CronJob with emptyDir", nil, web("CronJob", 1).withPod(emptyDir)),
		of("nodeName", over(oneDown), deployment(2).withPod("nodeName: TARGET")),
		of("tolerating the cordon", over(oneDown), deployment(2).on("ssd").withPod("tolerations: [{operator: Exists}]")),
		of("tolerating the cordon with a choice", nil, deployment(1).withPod("tolerations: [{operator: Exists}], "+prefers)),
	}
}

// budgets is about the arithmetic of the disruption controller.
func budgets() []scenario {
	pod, api, agent := web("Pod", 1), deployment(1).named("api"), web("DaemonSet", 0).named("agent")
	all := func(limit string) []budget { return []budget{{everyPod, limit}} }
	return []scenario{
		of("minAvailable rounds up", over("minAvailable: 67%"), deployment(3)),
		of("minAvailable leaves one", over("minAvailable: 66%"), web("StatefulSet", 3)),
		of("maxUnavailable rounds up", over("maxUnavailable: 1%"), deployment(1)),
		of("minAvailable 0", over("minAvailable: 0"), pod),
		of("no limit", over(""), deployment(2)),
		of("no selector", []budget{{"", "maxUnavailable: 0"}}, deployment(1)),
		of("two generous budgets", append(over(oneDown), budget{"{}", "minAvailable: 0"}), deployment(2)),
		of("a budget over two workloads", all("minAvailable: 1"), deployment(1), api),
		of("a budget over a workload elsewhere", all("minAvailable: 1"), deployment(1).on("ssd"), api.on("hdd")),
		of("maxUnavailable over a bare Pod", over(oneDown), pod),
		of("a percentage over a bare Pod", over("minAvailable: 0%"), pod),
		of("maxUnavailable 0 over a Deployment and a bare Pod", all("maxUnavailable: 0"), api, pod.on("hdd")),
		of("minAvailable over two bare Pods", all("minAvailable: 1"), pod, pod.named("other").on("hdd")),
		of("maxUnavailable over a Deployment and a DaemonSet", all(oneDown), deployment(2), agent),
		of("minAvailable over a Deployment and a DaemonSet", all("minAvailable: 2"), deployment(1), agent),
		of("maxUnavailable over a Job", over(oneDown), web("Job", 2)),
		of("minAvailable over a Job", over("minAvailable: 0"), web("Job", 1)),
		of("a Job left out by its label", []budget{{"{matchExpressions: [{key: job-name, operator: DoesNotExist}]}", oneDown}}, api, web("Job", 1).on("ssd")),
		of("an autoscaler lowers the count", over("minAvailable: 1"), deployment(3).scaledFrom(1)),
		of("an autoscaler raises the count", over("minAvailable: 1"), deployment(1).scaledFrom(2)),
	}
}

// room is about where replacements can go.
func room() []scenario {
	far, near := node{disk: "hdd", zone: "two"}, node{disk: "hdd", zone: "one"}
	alone, large := apart("web", hostKey), cpus("3")
	return []scenario{
		of("one node", nil, deployment(2)).beside(),
		of("the other node is tainted", over(oneDown), deployment(2)).beside(node{disk: "hdd", zone: "two", tainted: true}),
		of("the other node is cordoned", nil, deployment(1)).beside(node{disk: "hdd", zone: "two", cordoned: true}),
		of("pinned, with room in the budget", over("maxUnavailable: 2"), deployment(2).on("ssd")),
		of("anti-affinity on full nodes", over(oneDown), deployment(2).withPod(alone)),
		of("anti-affinity with a spare node", over(oneDown), deployment(2).withPod(alone)).beside(far, far),
		of("anti-affinity with a pod already Pending", over(oneDown), deployment(3).withPod(alone)),
		of("anti-affinity by zone", nil, deployment(2).withPod(apart("web", zoneKey))).beside(far, far),
		of("anti-affinity with a spare node in the zone", nil, deployment(2).withPod(apart("web", zoneKey))).beside(far, near),
		of("the anti-affinity of another", nil, deployment(1), deployment(1).named("db").on("hdd").withPod(apart("web", hostKey))),
		of("host ports", nil, deployment(2).withContainer(hostPort)),
		of("a DaemonSet holds the port", nil, deployment(1).withContainer(hostPort), web("DaemonSet", 0).named("agent").on("hdd").withContainer(hostPort)),
		of("room for one of two", over(oneDown), deployment(3).withContainer(cpus("2"))),
		of("another workload has the room", nil, deployment(1).withContainer(large), deployment(1).named("db").on("hdd").withContainer(large)),
		of("a DaemonSet has the room", nil, deployment(2).withContainer(cpus("1500m")), web("DaemonSet", 0).named("agent").on("hdd").withContainer(cpus("2"))),
		of("a spread counts the cordoned node", nil, deployment(2).withPod(spread(hostKey, "maxSkew: 1"))),
		of("a spread that minds taints", nil, deployment(2).withPod(spread(hostKey, "maxSkew: 1, nodeTaintsPolicy: Honor"))),
		of("a spread under a budget", over(oneDown), deployment(4).withPod(spread(zoneKey, "maxSkew: 1"))),
		of("a spread with a spare node in the zone", nil, deployment(2).withPod(spread(zoneKey, "maxSkew: 1"))).beside(far, near),
	}
}

// affinities is about pods that have to be near others.
func affinities() []scenario {
	far, near := node{disk: "hdd", zone: "two"}, node{disk: "hdd", zone: "one"}
	db, agent := deployment(1).named("db"), web("DaemonSet", 0).named("agent")
	return []scenario{
		of("affinity to itself under a budget", over(oneDown), deployment(2).withPod(together("web", hostKey))),
		of("affinity to itself with a spare node in the zone", over(oneDown), deployment(2).withPod(together("web", zoneKey))).beside(far, near),
		of("affinity to a pinned workload", nil, db.on("ssd"), deployment(1).withPod(together("db", hostKey))),
		of("affinity to a workload elsewhere", over("minAvailable: 1"), db.on("hdd"), deployment(1).withPod(together("db", hostKey))),
		of("affinity to a DaemonSet", over(oneDown), agent, deployment(2).withPod(together("agent", hostKey))),
		of("affinity to a DaemonSet of one node", over(oneDown), agent.on("ssd"), deployment(2).withPod(together("agent", hostKey))),
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// random makes workloads that do not compete with each other. Where they do, the
// outcome depends on which eviction happens to come first.
func random(r *rand.Rand, n int) scenario {
	others := make([]node, pick(r, 0, 1, 1, 1, 2, 2))
	for i := range others {
		others[i] = node{disk: pick(r, "ssd", "hdd"), zone: pick(r, "one", "two"), tainted: r.IntN(5) == 0}
	}
	s := scenario{name: fmt.Sprint("random ", n)}.beside(others...)
	for i := range 1 + r.IntN(3) {
		w := workload{name: fmt.Sprint("app-", i), replicas: 1, disk: pick(r, "", "", "", "ssd", "hdd")}
		w.kind = pick(r, "Deployment", "Deployment", "Deployment", "StatefulSet", "ReplicaSet", "DaemonSet", "Pod")
		if w.kind != "Pod" && w.kind != "DaemonSet" {
			w.replicas = pick(r, 0, 1, 2, 2, 3, 3)
			w.pod = pick(r, "", "", emptyDir, apart(w.name, hostKey), apart(w.name, zoneKey))
		}
		if i == 0 {
			w.container = pick(r, "", hostPort, cpus("1500m"), cpus("3"))
		}
		s.workloads = append(s.workloads, w)
		for range pick(r, 0, 0, 1, 1, 1, 1, 1, 2) {
			limit := pick(r, "minAvailable: ", "maxUnavailable: ") + pick(r, "0", "1", "1", "2", "34%", "50%", "100%")
			s.budgets = append(s.budgets, budget{app(w.name), limit})
		}
	}
	return s
}
