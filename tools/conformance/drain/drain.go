// Package drain compares `daemonlint drain` with the real `kubectl drain`.
package drain

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sync/errgroup"

	"github.com/daemonlint/daemonlint/tools/conformance/suite"
	"github.com/daemonlint/daemonlint/tools/internal/controlplane"
)

const (
	randomScenarios = 16
	// Most of a scenario is waiting, for kubectl asks again only every five seconds.
	atOnce = 18
)

// verdict is what a drain comes to.
type verdict struct {
	Completes bool     `json:"completes"`
	Needs     []string `json:"needs"`
	Pending   int      `json:"pending"` // pods that are Pending because of it
	Stay      []string `json:"stay"`    // workloads that have a pod which was never evicted
}

// row is a scenario with its real verdict, as the offline tests read it.
type row struct {
	Name   string `json:"name"`
	Target string `json:"target"`
	verdict
	Nodes     json.RawMessage `json:"nodes"`
	Manifests json.RawMessage `json:"manifests"`
}

// Run drains a node in each scenario. daemonlint must agree on all of them.
func Run(ctx context.Context, env suite.Env) error {
	scenarios, r := slices.Concat(kinds(), budgets(), room(), affinities()), env.Rand()
	for i := range randomScenarios {
		scenarios = append(scenarios, random(r, i))
	}
	plane, err := controlplane.Start(ctx, controlplane.Options{Controllers: true})
	if err != nil {
		return err
	}
	defer plane.Stop()
	rows, differences := make([]row, len(scenarios)), make([]string, len(scenarios))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := range scenarios {
		s := &scenarios[i]
		s.id = fmt.Sprint("s", i)
		group.Go(func() (err error) {
			if rows[i], differences[i], err = compare(ctx, env, plane, s); err != nil {
				return fmt.Errorf("%s (%s): %w", s.id, s.name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if env.Record != "" {
		if err := record(filepath.Join(env.Record, "drain", plane.Minor+".jsonl"), rows); err != nil {
			return err
		}
	}
	return summarize(env, rows, differences)
}

func compare(ctx context.Context, env suite.Env, plane *controlplane.Plane, s *scenario) (result row, difference string, err error) {
	result = row{Name: s.name, Target: s.nodeName(0)}
	if result.Nodes, result.Manifests, err = s.files(); err != nil {
		return result, "", err
	}
	dir := filepath.Join(env.Dir, s.id)
	said, err := ask(ctx, env, dir, result)
	if err != nil {
		return result, "", err
	}
	t := &trial{scenario: s, plane: plane, dir: dir}
	result.verdict, err = t.observe(ctx)
	return result, cmp.Diff(result.verdict, said, cmpopts.EquateEmpty(), cmpopts.SortSlices(func(a, b string) bool { return a < b })), err
}

func ask(ctx context.Context, env suite.Env, dir string, input row) (verdict, error) {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return verdict{}, err
	}
	for name, data := range map[string][]byte{"nodes.json": input.Nodes, "manifests.json": input.Manifests} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return verdict{}, err
		}
	}
	var answer struct {
		verdict
		Workloads []struct {
			Name, Outcome string
			Pending       int
		}
	}
	err := env.DaemonlintJSON(ctx, dir, &answer, "drain", input.Target, "--pools", "nodes.json", "manifests.json")
	for _, w := range answer.Workloads {
		if answer.Pending += w.Pending; w.Outcome == "ignored" || w.Outcome == "blocked" {
			answer.Stay = append(answer.Stay, w.Name)
		}
	}
	return answer.verdict, err
}

func summarize(env suite.Env, rows []row, differences []string) error {
	var wrong, failing, stranding int
	for i, r := range rows {
		if !r.Completes {
			failing++
		}
		if r.Pending > 0 {
			stranding++
		}
		if differences[i] != "" {
			wrong++
			fmt.Fprintf(env.Out, "DIFFERS s%d, %s (-kubectl +daemonlint):\n%s", i, r.Name, differences[i])
		}
	}
	fmt.Fprintf(env.Out, "agrees on %d of %d drains, of which %d do not complete and %d leave pods Pending\n", len(rows)-wrong, len(rows), failing, stranding)
	if wrong > 0 {
		return fmt.Errorf("%d drains differ", wrong)
	}
	return nil
}

func record(path string, rows []row) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	var lines bytes.Buffer
	for _, r := range rows {
		if err := json.NewEncoder(&lines).Encode(r); err != nil {
			return err
		}
	}
	return os.WriteFile(path, lines.Bytes(), 0o644)
}
