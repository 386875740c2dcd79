// Package docs_test holds the documentation to the program.
package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/daemonlint/daemonlint/internal/clitest"
	"github.com/daemonlint/daemonlint/internal/policy"
)

// block returns the first fenced block of a language in a page.
func block(t *testing.T, page, language string) string {
	t.Helper()
	_, rest, found := strings.Cut(clitest.Read(t, page), "```"+language+"\n")
	if !found {
		t.Fatalf("%s has no %s block", page, language)
	}
	text, _, _ := strings.Cut(rest, "```\n")
	return text
}

// TestRuleIndex rewrites the index from the rules' metadata where UPDATE_SCRIPTS is set.
func TestRuleIndex(t *testing.T) {
	catalog, err := policy.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	var index strings.Builder
	index.WriteString("# Rules\n\n`daemonlint explain RULE` prints a rule's page. A finding may be milder than its rule.\n")
	category := ""
	for _, rule := range catalog.Rules {
		if rule.Category != category {
			category = rule.Category
			fmt.Fprintf(&index, "\n## %s\n\n| Rule | Severity | Finds | Fix |\n|---|---|---|---|\n", category)
		}
		fmt.Fprintf(&index, "| [%s](../rules/%s/%[1]s/README.md) | %[3]s | %s | %s |\n", rule.Name, category, rule.Severity, rule.Title, rule.Fix)
	}
	if os.Getenv("UPDATE_SCRIPTS") != "" {
		if err := os.WriteFile("rules.md", []byte(index.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if clitest.Read(t, "rules.md") != index.String() {
		t.Error("rules.md is out of date; run `UPDATE_SCRIPTS=1 go test ./docs`")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	rulePages, _ := filepath.Glob("../rules/*/*/README.md")
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	for _, page := range append(append(pages, "../README.md"), rulePages...) {
		for _, match := range link.FindAllStringSubmatch(clitest.Read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, match[1])
			}
		}
	}
}

func TestConfigExampleLoads(t *testing.T) {
	report := clitest.NewRepo(t).Write(map[string]string{
		".daemonlint.yaml":          block(t, "configuration.md", "yaml"),
		".daemonlint-baseline.json": `{"version": 1, "findings": []}`,
		"deploy/prod/a.yaml":        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
		"deploy/vendor/a.yaml":      "{apiVersion: v1, kind: ConfigMap, metadata: {name: A}}",
		"infra/nodepools.yaml":      "pools: [{name: general}]",
		"charts/agent/prod.yaml":    "",
		"charts/agent/Chart.yaml":   "{apiVersion: v2, name: agent, version: 1.0.0}",
		"vendor/crds/none.yaml":     "",
		"policy/team.rego":          block(t, "policies.md", "rego"),
	}).Lint("deploy")
	if report.Summary.Objects != 1 || len(report.Errors()) > 0 {
		t.Errorf("got %+v, want the one object that is not excluded", report)
	}
}
