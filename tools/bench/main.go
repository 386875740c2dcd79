// Bench measures daemonlint against its peers on seeded repositories. All tools
// run in turn in one run, so that the ratios hold on a machine of any speed.
// It needs git, and etcd and kube-apiserver on PATH for the schemas of kubeconform.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	b := &bench{}
	binary := flag.String("daemonlint", "../bin/daemonlint", "`path` of the binary to measure")
	cache := flag.String("cache", "../bin/peers", "`directory` that keeps the peers and their schemas between runs")
	keep := flag.String("keep", "", "build the repositories in this `directory`, and leave them there")
	parseOnly := flag.Bool("parse", false, "only parse the named files with kyaml, as the yardstick for place")
	flag.Uint64Var(&b.seed, "seed", 1, "seed of the repositories")
	flag.IntVar(&b.rounds, "rounds", 5, "how often each command runs")
	flag.Parse()
	if *parseOnly {
		return parse(flag.Args())
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var err error
	if b.daemonlint, err = filepath.Abs(*binary); err != nil {
		return err
	}
	if b.peers, err = preparePeers(ctx, *cache); err != nil {
		return err
	}
	if b.dir = *keep; b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "daemonlint-bench-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(b.dir) }()
	}
	fmt.Printf("%s/%s, %d cores, %s, seed %d, medians of %d rounds\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.seed, b.rounds)
	return b.run(ctx)
}
