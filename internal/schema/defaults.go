package schema

import (
	"strings"

	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// withConditionalDefaults applies the defaults that depend on another field.
// The map has its plain defaults already, and its members all of theirs.
func withConditionalDefaults(s *shape, n *yamldoc.Node) *yamldoc.Node {
	switch s.typeName() {
	case "core.v1.Container", "core.v1.EphemeralContainer":
		return withDefault(n, "imagePullPolicy", stringNode(pullPolicy(n.Get("image").Str())))
	}
	return n
}

func withDefault(n *yamldoc.Node, key string, value *yamldoc.Node) *yamldoc.Node {
	if n.Get(key) != nil || value == nil {
		return n
	}
	return n.With(key, value)
}

func pullPolicy(image string) string {
	name, _, digested := strings.Cut(image, "@")
	_, tag, tagged := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	if tag == "latest" || (image != "" && !tagged && !digested) {
		return "Always"
	}
	return "IfNotPresent"
}
