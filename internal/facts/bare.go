package facts

import (
	"github.com/daemonlint/daemonlint/internal/workspace"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// bareScalar is a boolean or number where the schema wants a string.
type bareScalar struct {
	Path    yamldoc.Path `json:"path"`
	Field   string       `json:"field"`
	Text    string       `json:"text"`     // as typed; empty for a Secret's value
	ReadsAs string       `json:"reads_as"` // "boolean" or "number"
	// Rescued is set where kustomize adds the quotes that the source lacks.
	Rescued bool `json:"rescued"`
}

func init() { register("bare_scalars", bareScalars) }

func bareScalars(*workspace.Unit) lookup {
	return func(object *workspace.Object) (Fact, bool) {
		var found []bareScalar
		for _, path := range object.Bare {
			found = append(found, describeBare(object, path))
		}
		return Fact{Value: found}, len(found) > 0
	}
}

func describeBare(object *workspace.Object, path yamldoc.Path) bareScalar {
	bare := bareScalar{Path: path, Field: path.String(), Text: object.Place(path).Node.Text, ReadsAs: "number"}
	if yamldoc.KindOf(bare.Text) == yamldoc.Bool {
		bare.ReadsAs = "boolean"
	}
	if object.IsSecret(path) {
		bare.Text = ""
	}
	return bare
}
