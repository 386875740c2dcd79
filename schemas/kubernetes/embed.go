// Package kubernetes embeds the schemas that tools/schemagen writes.
package kubernetes

import "embed"

// Files holds one file a release, such as 1.34.json. The oldest is whole, and
// each later one holds the entries that differ from the releases before it.
//
//go:embed *.json
var Files embed.FS
