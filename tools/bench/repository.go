package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed objects.tmpl
var objectTemplates string

// application holds what makes the objects of one folder distinct.
type application struct {
	Name, Team, Version, Pool string
	Port, Replicas, CPU       int
	Index                     int
	// Busy gives a workload more of everything, and a DaemonSet a finding.
	Busy bool
}

const pools = `pools:
  - {name: general, count: 40, labels: {pool: general}}
  - {name: memory, count: 8, labels: {pool: memory}}
  - {name: gpu, count: 4, labels: {pool: gpu}, taints: ["nvidia.com/gpu=present:NoSchedule"]}
`

// writer builds the repositories, and remembers its first error.
type writer struct {
	dir       string
	random    *rand.Rand
	templates *template.Template
	err       error
}

func (w *writer) render(name string, app application) string {
	var text strings.Builder
	w.err = errors.Join(w.err, w.templates.ExecuteTemplate(&text, name, app))
	return text.String()
}

// add appends text to a file.
func (w *writer) add(name, text string) {
	path := filepath.Join(w.dir, name)
	if w.err == nil {
		w.err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if w.err != nil {
		return
	}
	var file *os.File
	if file, w.err = os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644); w.err == nil {
		_, err := file.WriteString(text)
		w.err = errors.Join(err, file.Close())
	}
}

func (w *writer) application(i int) application {
	return application{
		Name: fmt.Sprintf("app-%05d", i), Team: fmt.Sprintf("team-%d", i/50), Index: i, Pool: fmt.Sprintf("pool-%d", i%25),
		Version: fmt.Sprintf("%d.%d.%d", 1+w.random.IntN(5), w.random.IntN(30), w.random.IntN(20)),
		Port:    1024 + w.random.IntN(30000), Replicas: 2 + w.random.IntN(5), CPU: 10 + w.random.IntN(490),
	}
}

// applications writes a folder for each five objects, and each object to a file of its own and to all.
func (w *writer) applications(repository string, objects int, all string) {
	for i := range objects / 5 {
		app, kinds := w.application(i), []string{"service", "configmap", "serviceaccount", "deployment", "budget"}
		app.Busy = repository == "busy"
		if w.random.IntN(2) == 0 {
			kinds[3], kinds[4] = "daemonset", "role"
		}
		for _, kind := range kinds {
			text := w.render(kind, app)
			w.add(filepath.Join(repository, "apps", app.Name, kind+".yaml"), text)
			if all != "" {
				w.add(filepath.Join(repository, all), "---\n"+text)
			}
		}
	}
}

// write builds the repositories, unless an earlier run left them.
func (b *bench) write(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(b.dir, "nodes")); err == nil {
		return nil
	}
	w := &writer{dir: b.dir, random: rand.New(rand.NewPCG(b.seed, 0)), templates: template.Must(template.New("").Parse(objectTemplates))}
	w.applications("plain", 10_000, "all/all.yaml")
	w.add("plain/one/daemonset.yaml", w.render("daemonset", w.application(0)))
	for _, cluster := range []struct {
		name    string
		objects int
	}{{"cluster", 10_000}, {"large", 100_000}} {
		w.applications(cluster.name, cluster.objects, "")
		w.add(cluster.name+"/.daemonlint.yaml", pools)
		w.err = errors.Join(w.err, runAll(ctx, filepath.Join(b.dir, cluster.name),
			[]string{"git", "init", "--quiet"}, []string{"git", "add", "--all"},
			[]string{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "--quiet", "--message=bench"}))
		workloads, _ := filepath.Glob(filepath.Join(b.dir, cluster.name, "apps", "app-0000?", "deployment.yaml"))
		for _, path := range workloads[:min(1, len(workloads))] {
			w.add(strings.TrimPrefix(path, b.dir), "  minReadySeconds: 5\n")
		}
	}
	w.applications("busy", 10_000, "")
	w.add("nodes/nodes.yaml", "apiVersion: v1\nkind: List\nitems:\n")
	for i := range 5000 {
		w.add("nodes/nodes.yaml", w.render("node", w.application(i)))
	}
	for i := range 200 {
		selector := "      nodeSelector: {pool: " + w.application(i).Pool + "}\n"
		w.add("nodes/agents.yaml", "---\n"+w.render("daemonset", w.application(i))+strings.Repeat(selector, i%2))
	}
	return w.err
}
