// Package report writes the results of commands in each output format.
package report

import (
	"encoding/json"
	"io"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/policy"
)

// Lint is what a lint run has to report.
type Lint struct {
	// Findings are those to show. The summary counts the others too.
	Findings []finding.Finding
	Summary  finding.Summary
	Catalog  *policy.Catalog
	Version  string // of daemonlint
	Color    bool
}

// formatVersion is the version of every JSON document. Fields may be added within it.
const formatVersion = 1

func writeJSON[T any](w io.Writer, document T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// orEmpty keeps a list from being written as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
