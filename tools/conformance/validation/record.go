package validation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// row is a recorded verdict. Its manifests are stored as edits to one in the origins file,
// or for a corner, to an empty text.
type row struct {
	Origin  string `json:"origin"`
	Before  *edit  `json:"before,omitempty"`
	After   edit   `json:"after"`
	Refusal string `json:"refusal,omitempty"`
}

// edit puts Insert in place of Delete lines, after the first Keep lines.
type edit struct {
	Keep   int    `json:"keep,omitempty"`
	Delete int    `json:"delete,omitempty"`
	Insert string `json:"insert,omitempty"`
}

func difference(from, to string) edit {
	if from == to {
		return edit{}
	}
	a, b := slices.Collect(strings.Lines(from)), slices.Collect(strings.Lines(to))
	keep := 0
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b, keep = a[1:], b[1:], keep+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return edit{Keep: keep, Delete: len(a), Insert: strings.Join(b, "")}
}

var particulars = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|-?\d+|Go struct field \S+`)

// sample keeps the corners, one refusal of each wording and kind, and an even spread of what was accepted.
// It leaves out disagreements, which the run itself reports: the sample guards what works.
func sample(trials []*trial) []*trial {
	const acceptedRows = 300
	var written, refused, all []*trial
	seen := map[string]bool{}
	for _, t := range trials {
		wording := particulars.ReplaceAllString(brief(t.refusal), "")
		if t.before != "" {
			wording = particulars.ReplaceAllString(t.Origin.ID+strings.Fields(t.Change)[0], "")
		}
		switch {
		case t.Operator == cornerOperator && (t.outcome() == accepted || t.outcome() == caught):
			written = append(written, t)
		case t.outcome() == accepted:
			all = append(all, t)
		case t.outcome() == caught && !seen[wording]:
			seen[wording] = true
			refused = append(refused, t)
		}
	}
	// The trials are in random order, so the first are as good as any.
	return slices.Concat(all[:min(len(all), acceptedRows)], refused, written)
}

// record writes a sample of the verdicts, and the manifests that they refer to.
func record(dir, name, version string, trials []*trial) error {
	var rows bytes.Buffer
	encoder := json.NewEncoder(&rows)
	encoder.SetEscapeHTML(false)
	for _, t := range sample(trials) {
		r := row{Origin: t.Origin.ID, After: difference(t.Origin.Text, t.after), Refusal: brief(t.refusal)}
		if t.before != "" {
			r.Before = new(difference(t.Origin.Text, t.before))
		}
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	origins := map[string]string{"cluster": prerequisites}
	for _, t := range trials {
		if t.Operator != cornerOperator {
			origins[t.Origin.ID] = t.Origin.Text
		}
	}
	texts, err := json.MarshalIndent(origins, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "origins.json"), append(texts, '\n'), 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%s.jsonl", name, version)), rows.Bytes(), 0o644)
}
