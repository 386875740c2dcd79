package cli

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/daemonlint/daemonlint/internal/config"
	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/lint"
	"github.com/daemonlint/daemonlint/internal/policy"
	"github.com/daemonlint/daemonlint/internal/report"
	"github.com/daemonlint/daemonlint/internal/workspace"
)

var lintFormats = map[string]func(io.Writer, report.Lint) error{
	"text": report.Text,
	"json": report.JSON,
}

type lintCommand struct {
	inputs
	env                  *Env
	format, failOn, show string
}

func init() { commands = append(commands, newLintCommand) }

func newLintCommand(env *Env) *cobra.Command {
	c := &lintCommand{env: env, format: "text"}
	command := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Check manifests",
		Long: "Check files and directories; '-' reads standard input. With no PATH: the config's paths, else the\n" +
			"current directory. An error means that Kubernetes refuses the manifest.",
		Example: "  daemonlint lint deploy\n  daemonlint lint --base origin/main --pools nodes.yaml\n  helm template . | daemonlint lint -",
		RunE:    func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	c.addFlags(command)
	flags := command.Flags()
	flags.StringVar(&c.Base, "base", "", "compare with the merge base of this `revision` and HEAD (default: the config's, else HEAD)")
	flags.BoolVar(&c.NoBase, "no-base", false, "do not compare with git")
	flags.BoolVar(&c.Changed, "changed", false, "report only findings that involve a changed or named file")
	choiceFlag(command, &c.format, "format", "output format", slices.Sorted(maps.Keys(lintFormats))...)
	choiceFlag(command, &c.failOn, "fail-on", "exit with status 1 from this severity up (default warning)", config.Thresholds...)
	choiceFlag(command, &c.show, "show", "print findings from this severity up (default warning)", "error", "warning", "note")
	return command
}

func (c *lintCommand) run(paths []string) error {
	if c.NoBase && c.Base != "" {
		return errors.New("give --base or --no-base, not both")
	}
	if err := c.prepare(c.env, paths); err != nil {
		return err
	}
	catalog, err := policy.BuiltIn()
	if err != nil {
		return err
	}
	linter, err := lint.New(catalog, c.Config)
	if err != nil {
		return err
	}
	w, err := workspace.Load(c.Options)
	if err != nil {
		return err
	}
	result, err := linter.Run(w)
	if err != nil {
		return err
	}
	return c.report(w, catalog, result)
}

func (c *lintCommand) report(w *workspace.Workspace, catalog *policy.Catalog, result *lint.Result) error {
	failure := c.verdict(w)
	if failure != nil && result.Summary.Files == 0 {
		return failure
	}
	failOn, fails := finding.ParseSeverity(cmp.Or(c.failOn, c.Config.FailOn.Value, "warning"))
	show, chosen := finding.ParseSeverity(c.show)
	if !chosen {
		// Whatever fails the run is shown.
		show = min(finding.Warning, cmp.Or(failOn, finding.Warning))
	}
	run := report.Lint{
		Findings: finding.AtLeast(result.Findings, show), Summary: result.Summary,
		Catalog: catalog, Version: version(), Color: c.useColor(c.env),
	}
	if err := lintFormats[c.format](c.env.Stdout, run); err != nil {
		return err
	}
	if failure == nil && fails && len(finding.AtLeast(result.Findings, failOn)) > 0 {
		return errFindings
	}
	return failure
}
