// Package placement checks `daemonlint place` against the real DaemonSet controller and scheduler.
package placement

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/daemonlint/daemonlint/tools/conformance/suite"
)

// outcome is what becomes of one DaemonSet: its DESIRED, and a verdict for each node.
type outcome struct {
	desired  int
	verdicts map[string]string
}

// Run creates random DaemonSets on random Nodes, and fails unless `place` gives the same verdict on every node.
func Run(ctx context.Context, env suite.Env) error {
	g := generator{env.Rand()}
	wrong := 0
	for _, t := range []trial{g.choosing(), g.competing()} {
		observed, dump, err := t.observe(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		predicted, err := t.predict(ctx, env, dump)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		wrong += t.compare(env, observed, predicted)
	}
	if wrong > 0 {
		return fmt.Errorf("%d DaemonSets are placed differently; -keep keeps their manifests", wrong)
	}
	return nil
}

func (t *trial) predict(ctx context.Context, env suite.Env, dump string) (map[string]outcome, error) {
	var manifests []byte
	for _, object := range t.objects() {
		text, err := yaml.Marshal(object)
		if err != nil {
			return nil, err
		}
		manifests = append(append(manifests, "---\n"...), text...)
	}
	manifestFile, nodeFile := t.name+".yaml", t.name+"-nodes.yaml"
	for name, data := range map[string][]byte{manifestFile: manifests, nodeFile: []byte(dump)} {
		if err := os.WriteFile(filepath.Join(env.Dir, name), data, 0o644); err != nil {
			return nil, err
		}
	}
	var answer struct {
		Workloads []struct {
			Name    string
			Desired *int
			Pools   []struct {
				Nodes   []string
				Verdict string
			}
		}
	}
	if err := env.DaemonlintJSON(ctx, env.Dir, &answer, "place", "--pools", nodeFile, manifestFile); err != nil {
		return nil, err
	}
	predicted := map[string]outcome{}
	for _, w := range answer.Workloads {
		o := outcome{desired: -1, verdicts: map[string]string{}}
		if w.Desired != nil {
			o.desired = *w.Desired
		}
		for _, pool := range w.Pools {
			for _, node := range pool.Nodes {
				// A node that is listed twice agrees with nothing.
				o.verdicts[node] += pool.Verdict
			}
		}
		predicted[w.Name] = o
	}
	return predicted, nil
}

// compare prints each disagreement and the totals, and returns how many DaemonSets have one.
func (t *trial) compare(env suite.Env, observed, predicted map[string]outcome) (wrong int) {
	seen := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(observed)) {
		want, got := observed[name], predicted[name]
		if want.desired != got.desired || !maps.Equal(want.verdicts, got.verdicts) {
			wrong++
			fmt.Fprintf(env.Out, "%s: DESIRED is %d, and place says %d\n", name, want.desired, got.desired)
		}
		for _, node := range t.nodes {
			verdict := want.verdicts[node.Name]
			if seen[verdict]++; verdict != got.verdicts[node.Name] {
				fmt.Fprintf(env.Out, "  on %s: %s, and place says %q\n", node.Name, verdict, got.verdicts[node.Name])
			}
		}
	}
	fmt.Fprintf(env.Out, "%s: %d of %d DaemonSets agree on all %d nodes (%d pods run, %d are pending, %d times excluded)\n",
		t.name, len(observed)-wrong, len(observed), len(t.nodes), seen["runs"], seen["pending"], seen["excluded"])
	return wrong
}
