package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

type bench struct {
	daemonlint, dir string
	peers           peers
	seed            uint64
	rounds          int
}

// ratio is one row of the result.
type ratio struct {
	name            string
	value, bar, aim float64
}

func times(a, b *command) float64  { return a.wall.Seconds() / b.wall.Seconds() }
func memory(a, b *command) float64 { return float64(a.peak) / float64(b.peak) }

func (b *bench) lint(name, repository, proof string, args ...string) *command {
	return &command{
		name: "daemonlint, " + name, dir: filepath.Join(b.dir, repository), proof: proof,
		args: append([]string{b.daemonlint, "lint", "--kubernetes-version", "1.34"}, args...),
	}
}

func (b *bench) run(ctx context.Context) error {
	if err := b.write(ctx); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	at := func(repository string) string { return filepath.Join(b.dir, repository) }
	var (
		plain       = b.lint("10,000 objects", "plain", "in 10000 objects", "apps")
		kubeconform = b.peers.kubeconform("10,000 objects", at("plain"), "apps", 10000)
		kubeLinter  = b.peers.kubeLinter("10,000 objects", at("plain"), "apps")
		busy        = b.lint("10,000 busier objects", "busy", "notes in 10000 objects", "apps")
		busyPeer    = b.peers.kubeconform("10,000 busier objects", at("busy"), "apps", 10000)
		oneFile     = b.lint("10,000 objects in one file", "plain", "in 10000 objects", "all/all.yaml")
		cluster     = b.lint("10,000 objects in a cluster", "cluster", "in 10000 objects")
		changed     = b.lint("--changed, one file of that cluster", "cluster", "in 1 object", "--changed")
		large       = b.lint("100,000 objects in a cluster", "large", "in 100000 objects")
		single      = b.lint("one DaemonSet", "plain", "in 1 object", "one/daemonset.yaml")
		singlePeer  = b.peers.kubeconform("one DaemonSet", at("plain"), "one/daemonset.yaml", 1)
		place       = &command{name: "daemonlint place, 5,000 × 200", dir: at("nodes"), proof: "of 5000", args: []string{b.daemonlint, "place", "--pools", "nodes.yaml", "agents.yaml"}}
		parseOnly   = &command{name: "kyaml, parsing that input", dir: at("nodes"), proof: "201 documents", args: []string{self, "-parse", "nodes.yaml", "agents.yaml"}}
	)
	if err := errors.Join(
		measure(ctx, b.rounds, plain, kubeconform, kubeLinter, busy, busyPeer, oneFile, cluster, changed, large, place, parseOnly),
		measure(ctx, 10*b.rounds, single, singlePeer),
	); err != nil {
		return err
	}
	return report([]ratio{
		{"10,000 objects, against the faster peer", max(times(plain, kubeconform), times(plain, kubeLinter)), 1, 0.5},
		{"10,000 busier objects, against kubeconform", times(busy, busyPeer), 1, 0.5},
		{"One DaemonSet, against kubeconform", times(single, singlePeer), 1.25, 0.7},
		{"Peak memory, against kube-linter", memory(plain, kubeLinter), 1, memory(kubeconform, kubeLinter)},
		{"--changed, against a full run", times(changed, cluster), 0.35, 0.1},
		{"100,000 objects against 10,000, time", times(large, cluster), 12, 10},
		{"100,000 objects against 10,000, memory", memory(large, cluster), 12, 12},
		{"One file, against a file each", times(oneFile, plain), 1.2, 1},
		{"place, against parsing", times(place, parseOnly), 2, 1.3},
	})
}

func report(ratios []ratio) error {
	fmt.Printf("\n  %-46s %7s %6s %6s\n", "", "ratio", "bar", "aim")
	missed := 0
	for _, r := range ratios {
		verdict := ""
		if r.value > r.bar {
			verdict, missed = "  above the bar", missed+1
		}
		fmt.Printf("  %-46s %7.2f %6.2f %6.2f%s\n", r.name, r.value, r.bar, r.aim, verdict)
	}
	if missed > 0 {
		return fmt.Errorf("%d of %d ratios are above their bar", missed, len(ratios))
	}
	return nil
}
