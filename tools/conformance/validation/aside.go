package validation

import "regexp"

// asides are the refusals that another cluster would not give, and so cannot be told from the manifest.
// docs/accuracy.md gives the reason for each.
var asides = []struct {
	name    string
	refusal *regexp.Regexp
}{
	{"custom kind", regexp.MustCompile(`no matches for kind "[^"]+" in version "[a-z0-9-]+(\.[a-z0-9-]+)*\.(com|coms)/`)},
	{"service IP range", regexp.MustCompile(`failed to allocate IP [^ ]+: the provided (IP|network)`)},
	{"node port range", regexp.MustCompile(`provided port is not in the valid range`)},
	{"IP families", regexp.MustCompile(`not configured on this cluster|this cluster is not configured for dual-stack`)},
	{"PriorityClass", regexp.MustCompile(`must not be provided in pod spec; priority admission controller computed`)},
	{"RuntimeClass", regexp.MustCompile(`Pod's Overhead doesn't match RuntimeClass's defined Overhead`)},
}

// aside names the entry that covers a refusal, or is empty.
func aside(refusal string) string {
	for _, entry := range asides {
		if entry.refusal.MatchString(refusal) {
			return entry.name
		}
	}
	return ""
}
