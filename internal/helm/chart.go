// Package helm renders charts with the user's helm, and maps what it prints back to the templates.
package helm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/daemonlint/daemonlint/internal/source"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// FileName is the file that makes a directory a chart.
const FileName = "Chart.yaml"

// timeLimit ends a template that loops.
const timeLimit = 2 * time.Minute

// Release is a chart with what it is installed with. Its paths are absolute.
type Release struct {
	Dir             string
	Values          []string
	Name, Namespace string
	// Configured is false for a chart that was merely found, and is tried with its default values.
	Configured bool
	Kubernetes string
}

// Owns reports whether a file is a part of the chart at dir that only helm can read.
// The manifests under crds are plain ones.
func Owns(dir, path string) bool {
	if !source.Within(path, dir) || path == dir {
		return false
	}
	first, rest, _ := strings.Cut(filepath.ToSlash(path[len(dir)+1:]), "/")
	if rest == "" {
		return strings.HasPrefix(first, "Chart.") || strings.HasPrefix(first, "values") || strings.HasPrefix(first, "requirements.")
	}
	return slices.Contains([]string{"templates", "charts", "files", "ci", "tests"}, first)
}

// IsLibrary reports whether the chart at dir only holds helpers for other charts.
func IsLibrary(dir string) bool {
	data, _ := source.Disk{}.ReadFile(filepath.Join(dir, FileName))
	docs := yamldoc.Parse(FileName, data).Documents
	return len(docs) > 0 && docs[0].Root.Get("type").Str() == "library"
}

// PrintsManifests reports whether a file is a template with output of its own, unlike a helper or values.
func (r Release) PrintsManifests(path string) bool {
	return source.Within(path, r.Dir) && strings.Contains(filepath.ToSlash(path[len(r.Dir):]), "/templates/") &&
		!strings.HasPrefix(filepath.Base(path), "_")
}

// Inputs lists the files that the release is made from, as they are on disk.
func (r Release) Inputs() []string {
	inputs := slices.Clone(r.Values)
	// What cannot be listed here, helm reports.
	_ = filepath.WalkDir(r.Dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && entry.Name() == ".git":
			return filepath.SkipDir
		case !entry.IsDir():
			inputs = append(inputs, path)
		}
		return nil
	})
	return inputs
}

// Failure is why helm printed no manifests.
type Failure struct {
	// Unchecked is set where the chart is not at fault, and only could not be rendered here.
	Unchecked bool
	// File and Pos are the place in the chart that helm blames, else its Chart.yaml.
	File    string
	Pos     yamldoc.Pos
	Message string
}

// Render runs `helm template`.
func (r Release) Render() ([]byte, *Failure) {
	args := []string{"template", "--kube-version=" + r.Kubernetes}
	if r.Namespace != "" {
		args = append(args, "--namespace="+r.Namespace)
	}
	for _, values := range r.Values {
		// helm reads this flag as a row of comma-separated values.
		args = append(args, `--values="`+strings.ReplaceAll(values, `"`, `""`)+`"`)
	}
	limited, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	command := exec.CommandContext(limited, "helm", append(args, "--", cmp.Or(r.Name, "release-name"), r.Dir)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	switch {
	case err == nil:
		return output, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, &Failure{Unchecked: true, Message: "helm is not installed, or not on the PATH"}
	case limited.Err() != nil:
		return nil, &Failure{Unchecked: true, Message: "helm did not finish in " + timeLimit.String()}
	}
	_, said, found := strings.Cut(stderr.String(), "Error: ")
	if !found {
		return nil, &Failure{Unchecked: true, Message: "helm failed: " + err.Error()}
	}
	return nil, r.explain(said)
}

// RenderFrom renders the release as another tree holds it, from a copy of the files.
func (r Release) RenderFrom(tree source.Tree, files []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "daemonlint-chart-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	copied := r
	copied.Dir, copied.Values = filepath.Join(scratch, "chart"), nil
	write := func(from, to string) error {
		data, err := tree.ReadFile(from)
		if err != nil {
			return err
		}
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, data, 0o600))
	}
	for _, path := range files {
		if exists, _ := tree.Stat(path); exists && source.Within(path, r.Dir) {
			err = errors.Join(err, write(path, filepath.Join(copied.Dir, path[len(r.Dir):])))
		}
	}
	for i, path := range r.Values {
		copied.Values = append(copied.Values, filepath.Join(scratch, strconv.Itoa(i)+".yaml"))
		err = errors.Join(err, write(path, copied.Values[i]))
	}
	if err != nil {
		return nil, err
	}
	output, failure := copied.Render()
	if failure != nil {
		return nil, errors.New(failure.Message)
	}
	return output, nil
}

var (
	templatePlace = regexp.MustCompile(`[^\s/("]+/((?:charts/[^\s:]+/)?templates/[^\s:)"]+)(?::(\d+)(?::(\d+))?)?`)
	// notAtFault is what helm says of a chart that needs something which this run lacks.
	notAtFault = regexp.MustCompile(`missing in charts/ directory|library charts are not installable`)
	// needsValues is what it says of a chart that cannot be installed with its defaults, on purpose.
	needsValues = regexp.MustCompile(`execution error at|don't meet the specifications|requires kubeVersion`)
	preamble    = regexp.MustCompile(`^(?:(?:parse|execution) error at \([^)]*\)|template: \S+|YAML parse error on \S+|error converting YAML to JSON|yaml(?:: line \d+)?):? `)
)

func (r Release) explain(said string) *Failure {
	said, _, _ = strings.Cut(said, "\n\nUse --debug")
	failure := &Failure{File: filepath.Join(r.Dir, FileName), Pos: yamldoc.Pos{Line: 1, Column: 1}}
	if place := templatePlace.FindStringSubmatch(said); place != nil {
		if exists, _ := (source.Disk{}).Stat(filepath.Join(r.Dir, place[1])); exists {
			line, _ := strconv.Atoi(place[2])
			column, _ := strconv.Atoi(place[3])
			failure.File, failure.Pos = filepath.Join(r.Dir, place[1]), yamldoc.Pos{Line: int32(max(1, line)), Column: int32(column + 1)}
			said = strings.TrimPrefix(said, place[0])
		}
	}
	failure.Unchecked = notAtFault.MatchString(said) || (!r.Configured && needsValues.MatchString(said))
	isOutput := strings.HasPrefix(said, "YAML parse error")
	said = strings.Join(strings.Fields(strings.ReplaceAll(said, r.Dir, ".")), " ")
	for preamble.MatchString(said) {
		said = preamble.ReplaceAllString(said, "")
	}
	switch {
	case strings.Contains(said, "missing in charts/"):
		failure.Message = "its dependencies are missing; run `helm dependency build`"
	case isOutput:
		said, _, _ = strings.Cut(said, "map[")
		failure.Message = fmt.Sprintf("what the template prints is not valid YAML (%s)", strings.TrimRight(said, ": "))
	default:
		failure.Message = "helm fails: " + said
	}
	return failure
}
