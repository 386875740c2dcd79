package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/daemonlint/daemonlint/internal/cluster"
	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/placement"
	"github.com/daemonlint/daemonlint/internal/placement/roster"
	"github.com/daemonlint/daemonlint/internal/report"
	"github.com/daemonlint/daemonlint/internal/workspace"
)

var placeFormats = map[string]func(io.Writer, report.Place) error{
	"text":     report.PlaceText,
	"json":     report.PlaceJSON,
	"markdown": report.PlaceMarkdown,
}

type placeCommand struct {
	inputs
	env    *Env
	format string
	// broken is set once something is left out that lint reports as an error.
	broken bool
}

func init() { commands = append(commands, newPlaceCommand) }

func newPlaceCommand(env *Env) *cobra.Command {
	c := &placeCommand{env: env, format: "text"}
	command := &cobra.Command{
		Use:   "place [PATH...]",
		Short: "Show on which node pools pods run, and why not on the others",
		Long: "Show each workload against each node pool: runs, pending, maybe, or what excludes it. The pools come\n" +
			"from the config or from --pools. The status is 1 if a manifest is too broken to be placed.",
		Example: "  daemonlint place deploy\n  kubectl get nodes -o yaml | daemonlint place --pools - deploy",
		RunE:    func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	c.addFlags(command)
	choiceFlag(command, &c.format, "format", "output format", slices.Sorted(maps.Keys(placeFormats))...)
	return command
}

func (c *placeCommand) run(paths []string) error {
	w, err := c.loadForPlacement(c.env, paths)
	if err != nil {
		return err
	}
	c.noteUnreadable(w)
	run := report.Place{Color: c.useColor(c.env)}
	for _, target := range w.Clusters {
		run.Clusters = append(run.Clusters, c.place(w, target))
	}
	run.Unchecked = w.Unchecked
	failure := c.verdict(w)
	if failure != nil && w.Files == 0 {
		return failure
	}
	if err := placeFormats[c.format](c.env.Stdout, run); err != nil {
		return err
	}
	if failure == nil && c.broken {
		return errFindings
	}
	return failure
}

func (c *placeCommand) noteUnreadable(w *workspace.Workspace) {
	for _, src := range w.Sources {
		for _, problem := range src.Problems {
			if src.Asked && problem.Severity == finding.Error {
				c.leaveOut(w, true, "%s:%d was not placed: %s", problem.File.Name, problem.Pos.Line, problem.Message)
			}
		}
	}
}

func (c *placeCommand) leaveOut(w *workspace.Workspace, broken bool, format string, args ...any) {
	c.broken = c.broken || broken
	if note := (finding.Unchecked{Check: finding.CheckPools, Reason: fmt.Sprintf(format, args...)}); !slices.Contains(w.Unchecked, note) {
		w.Unchecked = append(w.Unchecked, note)
	}
}

// place lets the workloads that nobody asked about take their room too.
func (c *placeCommand) place(w *workspace.Workspace, target *cluster.Cluster) report.PlacedCluster {
	var all []*placement.Workload
	var asked []report.PlacedWorkload
	for i, unit := range w.Units {
		if unit.Cluster != target {
			continue
		}
		for _, entry := range roster.Of(unit) {
			object := entry.Object
			if entry.Err != nil {
				if object.Source.Asked {
					c.leaveOut(w, len(object.Faults) > 0, "%s at %s was not placed: %v", object, object.Where(nil), entry.Err)
				}
				continue
			}
			entry.Workload.Scope = fmt.Sprint(i, " ", entry.Workload.Scope)
			if all = append(all, entry.Workload); object.Source.Asked {
				asked = append(asked, placedWorkload(entry))
			}
		}
	}
	return report.PlacedCluster{Plan: placement.Place(target, all), Workloads: asked}
}

func placedWorkload(entry roster.Entry) report.PlacedWorkload {
	place := entry.Object.Place(nil)
	placed := report.PlacedWorkload{Workload: entry.Workload, File: place.File.Name, Line: place.Pos(false).Line}
	if entry.Object.Source.Rendered {
		placed.Overlay = entry.Object.Source.Name
	}
	return placed
}
