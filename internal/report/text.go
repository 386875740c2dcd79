package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/termtext"
)

// palette colours text, or leaves it alone.
type palette bool

const (
	bold = "1"
	dim  = "2"
)

var severityColors = [...]string{finding.Note: "1;36", finding.Warning: "1;33", finding.Error: "1;31"}

func (p palette) paint(code, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Text writes each finding with an excerpt of its source, then the summary.
func Text(w io.Writer, run Lint) error {
	out := bufio.NewWriter(w)
	for i := range run.Findings {
		writeFinding(out, palette(run.Color), &run.Findings[i])
	}
	writeSummary(out, palette(run.Color), run)
	return out.Flush()
}

func writeFinding(w io.Writer, p palette, f *finding.Finding) {
	color := severityColors[f.Severity]
	fmt.Fprintf(w, "%s %s %s %s\n",
		p.paint(bold, fmt.Sprintf("%s:%d:%d:", termtext.Line(f.File), f.Pos.Line, f.Pos.Column)),
		p.paint(color, f.Severity.String()+":"), termtext.Clean(f.Message), p.paint(dim, "["+f.Rule+"]"))
	number := strconv.Itoa(int(f.Pos.Line))
	margin := strings.Repeat(" ", len(number)+1)
	var remarks []string
	if strings.TrimSpace(f.Excerpt) != "" {
		before, marked, after := cutExcerpt(f)
		marker := strings.Repeat("^", max(1, runewidth.StringWidth(marked))) + " " + termtext.Clean(f.Label)
		fmt.Fprintf(w, "%s\n%s %s\n%s %s%s\n", p.paint(dim, margin+"|"),
			p.paint(dim, number+" |"), termtext.Clean(before+marked+after),
			p.paint(dim, margin+"|"), strings.Repeat(" ", runewidth.StringWidth(before)), p.paint(color, strings.TrimSpace(marker)))
	} else if f.Label != "" {
		remarks = append(remarks, f.Label)
	}
	remarks = append(remarks, f.Notes...)
	if len(f.Overlays) > 0 {
		remarks = append(remarks, "rendered by: "+strings.Join(f.Overlays, ", "))
	}
	if f.Help != "" {
		remarks = append(remarks, "help: "+f.Help)
	}
	for _, remark := range remarks {
		fmt.Fprintf(w, "%s %s\n", p.paint(dim, margin+"="), termtext.Clean(remark))
	}
	fmt.Fprintln(w)
}

// cutExcerpt splits the line at the marked text, and shortens a very long one, such as minified JSON.
func cutExcerpt(f *finding.Finding) (before, marked, after string) {
	const reach = 60
	line := []rune(strings.ReplaceAll(f.Excerpt, "\t", " "))
	start := min(int(f.Pos.Column)-1, len(line))
	end := min(start+min(f.Width, reach), len(line))
	before, after = string(line[max(0, start-reach):start]), string(line[end:min(end+reach, len(line))])
	if start > reach {
		before = "…" + before
	}
	if end+reach < len(line) {
		after += "…"
	}
	return termtext.Clean(before), termtext.Clean(string(line[start:end])), termtext.Clean(after)
}

func writeSummary(w io.Writer, p palette, run Lint) {
	s := run.Summary
	line := fmt.Sprintf("%s, %s and %s in %s of %s", termtext.Count(s.Errors, "error"), termtext.Count(s.Warnings, "warning"),
		termtext.Count(s.Notes, "note"), termtext.Count(s.Objects, "object"), termtext.Count(s.Files, "file"))
	var asides []string
	if s.Skipped > 0 {
		asides = append(asides, termtext.Count(s.Skipped, "other file")+" skipped")
	}
	if s.Baselined > 0 {
		asides = append(asides, termtext.Count(s.Baselined, "finding")+" in the baseline")
	}
	if s.Errors+s.Warnings+s.Notes > len(run.Findings) {
		asides = append(asides, "`--show note` lists all")
	}
	fmt.Fprintln(w, strings.Join(append([]string{p.paint(bold, line)}, asides...), "; "))
	for _, unchecked := range s.Unchecked {
		fmt.Fprintf(w, "%s %s\n", p.paint(dim, "unchecked ("+unchecked.Check+"):"), termtext.Clean(unchecked.Reason))
	}
}
