package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/fix"
	"github.com/daemonlint/daemonlint/internal/lint"
	"github.com/daemonlint/daemonlint/internal/safefile"
	"github.com/daemonlint/daemonlint/internal/source"
	"github.com/daemonlint/daemonlint/internal/termtext"
	"github.com/daemonlint/daemonlint/internal/workspace"
)

// maxPasses ends a run in which one of the user's rules undoes another's fix.
const maxPasses = 20

// fixer lints and fixes in turns, since mending one fault can bring the next to light.
type fixer struct {
	*lintCommand
	pools     []byte // standard input, which can be read only once
	revisions map[string]fix.Revision
	// unwritable holds the files that could not be written, with the reason.
	unwritable map[string]error
}

func (c *lintCommand) wantsFix(f *finding.Finding) bool {
	return (c.fix || c.diff) && f.Edit != nil && (c.unsafeFixes || c.catalog.FixesSafely(f))
}

func (c *lintCommand) runFixes() error {
	x := &fixer{lintCommand: c, revisions: make(map[string]fix.Revision), unwritable: make(map[string]error)}
	if err := x.holdInput(); err != nil {
		return err
	}
	var first *lintRun
	for pass := 0; ; pass++ {
		x.Stdin = bytes.NewReader(x.pools)
		run, err := x.lint()
		if err != nil {
			return x.stop(err)
		}
		if first == nil {
			first = run
		}
		revisions, refusals := x.plan(run)
		switch {
		case len(revisions) == 0:
			fmt.Fprint(c.env.Stderr, refusals)
			return x.finish(first, run)
		case pass == maxPasses:
			return x.stop(fmt.Errorf("the fixes for %s do not come to an end; one rule may undo what another does", revisions[0].Before.Name))
		}
		if err := x.keep(run, revisions); err != nil {
			return x.stop(err)
		}
	}
}

// holdInput refuses manifests that have no file to fix, and keeps the pools that come through a pipe.
func (x *fixer) holdInput() (err error) {
	isStream := func(given string) bool {
		info, err := os.Stat(source.Resolve(x.Dir, given))
		return given == workspace.Stdin || (err == nil && !info.IsDir() && !info.Mode().IsRegular())
	}
	if slices.ContainsFunc(x.Paths, isStream) {
		return errors.New("--fix and --diff work on files, not on standard input or a pipe; name the files that the text comes from")
	}
	x.Edited = make(map[string][]byte)
	for _, given := range x.PoolFiles {
		if path := source.Resolve(x.Dir, given); given == workspace.Stdin {
			x.pools, err = source.ReadAll(x.env.Stdin)
		} else if isStream(given) {
			x.Edited[path], err = source.Disk{}.ReadFile(path)
		}
		if err != nil {
			return fmt.Errorf("cannot read the pools in %s: %w", given, err)
		}
	}
	return nil
}

// plan returns the revisions for a run's findings, and a line for each fix that cannot be made.
func (x *fixer) plan(run *lintRun) ([]fix.Revision, string) {
	findings := slices.DeleteFunc(x.shown(run), func(f finding.Finding) bool { return !x.wantsFix(&f) || x.unwritable[f.Edit.File.Name] != nil })
	edits := make([]*finding.Edit, len(findings))
	for i := range findings {
		edits[i] = findings[i].Edit
	}
	planner := fix.Planner{Wanted: fix.WantedIn(run.workspace)}
	if x.diff {
		planner.Private = lint.MayHoldSecret
	}
	revisions, refused := planner.Plan(edits)
	var refusals strings.Builder
	for _, f := range findings {
		if reason := refused[f.Edit]; reason != nil {
			fmt.Fprintf(&refusals, "%s:%d:%d: %s was not fixed: %v\n", termtext.Line(f.File), f.Pos.Line, f.Pos.Column, f.Rule, reason)
		}
	}
	return revisions, refusals.String()
}

// keep writes revisions or, for --diff, puts them where the next pass reads them.
func (x *fixer) keep(run *lintRun, revisions []fix.Revision) error {
	for _, revision := range revisions {
		name := revision.Before.Name
		path := run.workspace.Names.Path(name)
		before, after := revision.Bytes()
		var err error
		if x.diff {
			x.Edited[path] = after
		} else if err = safefile.Replace(path, before, after); err != nil && !errors.Is(err, safefile.ErrInterrupted) {
			x.unwritable[name] = fmt.Errorf("%s was not fixed: %w", name, err)
			continue
		}
		if earlier, ok := x.revisions[name]; ok && earlier.After.Text == revision.Before.Text {
			revision = earlier.Then(revision)
		}
		if x.revisions[name] = revision; err != nil {
			return errors.New("interrupted; each file is either fixed or as it was")
		}
	}
	return nil
}

// stop ends a run early, and still says what it has written.
func (x *fixer) stop(err error) error {
	if !x.diff {
		x.tell("fixed")
	}
	return err
}

func (x *fixer) tell(verb string) {
	fixed := 0
	for _, revision := range x.revisions {
		fixed += revision.Fixed
	}
	if fixed > 0 {
		fmt.Fprintf(x.env.Stderr, "%s %s in %s\n", verb, termtext.Count(fixed, "finding"), termtext.Count(len(x.revisions), "file"))
	}
}

func (x *fixer) finish(first, last *lintRun) error {
	if x.diff {
		return x.printPatch(first, last)
	}
	x.tell("fixed")
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(x.unwritable)) {
		failures = append(failures, x.unwritable[name])
	}
	return x.report(last, errors.Join(failures...))
}

// printPatch ends as the run would without --diff, for nothing has been mended yet.
func (x *fixer) printPatch(first, last *lintRun) error {
	for _, name := range slices.Sorted(maps.Keys(x.revisions)) {
		patch, err := x.revisions[name].Patch(x.patchPath(first.workspace.Names.Path(name)), lint.MayHoldSecret)
		if err != nil {
			fmt.Fprintf(x.env.Stderr, "%s is left out: %v\n", termtext.Line(name), err)
			delete(x.revisions, name)
		} else if _, err := io.WriteString(x.env.Stdout, patch); err != nil {
			return err
		}
	}
	x.tell("the patch fixes")
	if left := len(x.shown(last)); left > 0 {
		fmt.Fprintf(x.env.Stderr, "%s would remain; run without --diff to see all\n", termtext.Count(left, "finding"))
	}
	if failure := x.verdict(first.workspace); failure != nil || !x.fails(first) {
		return failure
	}
	return errFindings
}

// patchPath names a file as git apply expects: from the top of its work tree, and else from the working directory.
func (x *fixer) patchPath(path string) string {
	root := source.RepositoryRoot(path)
	if root == "" {
		root = x.Dir
	}
	return strings.TrimPrefix(pathFrom(root, path), "/")
}
