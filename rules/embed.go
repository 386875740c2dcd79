// Package rules embeds the built-in rules and their shared Rego library.
package rules

import "embed"

// Files holds lib/*.rego, and each rule's rule.rego and README.md under <category>/<rule>/.
//
//go:embed lib/*.rego */*/rule.rego */*/README.md
var Files embed.FS
