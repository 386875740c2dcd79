package lint

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// excerpt returns the line at a position, and how many characters from there to mark.
func excerpt(file *yamldoc.File, pos yamldoc.Pos, node *yamldoc.Node) (line string, width int) {
	line = file.Line(pos.Line)
	characters := []rune(line)
	rest := string(characters[min(int(pos.Column)-1, len(characters)):])
	marked := token.FindString(rest)
	if node != nil && node.Pos == pos && node.IsScalar() && node.Style == yamldoc.Plain && strings.HasPrefix(rest, node.Text) {
		marked = node.Text
	} else if !strings.HasPrefix(marked, `"`) && !strings.HasPrefix(marked, "'") {
		marked = strings.TrimSuffix(marked, ":")
	}
	if MayHoldSecret(file, pos.Line) {
		line = ""
	}
	return line, max(1, utf8.RuneCountInString(marked))
}

var (
	token = regexp.MustCompile(`^(?:\{\{.*?\}\}|"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s,\]}]+)`)
	// secretText finds a Secret, or a kustomization that generates one, also in text that does not parse.
	secretText = regexp.MustCompile(`(?i)kind["']?\s*:\s*["']?secret(list)?\b|\b(stringData|secretGenerator)["']?\s*:`)
	// publicLine is a line of such text that only says which Secret it is.
	publicLine = regexp.MustCompile(`^(?:(?:apiVersion|kind|type|immutable): *[\w./"'-]*|\w+: *)$`)
)

// MayHoldSecret reports whether a line must not be printed. It goes by the text,
// since a broken document has no other form, and errs on the side of silence.
func MayHoldSecret(file *yamldoc.File, line int32) bool {
	inside, text := file.DocumentAt(line), file.Text
	// JSON documents can share a line, so in a stream of them all of the text counts.
	if inside != nil && (inside.Root == nil || inside.Root.Style != yamldoc.Flow) {
		text = inside.Text
	}
	return secretText.MatchString(strings.ReplaceAll(text, "\x00", "")) && !publicLine.MatchString(file.Line(line)) && !namesSecret(inside, line)
}

// namesSecret reports whether a line holds just the name, namespace or a label of a parsed object.
func namesSecret(doc *yamldoc.Document, line int32) bool {
	if doc == nil || !doc.Root.Is(yamldoc.Map) || doc.Root.Style == yamldoc.Flow {
		return false
	}
	metadata := doc.Root.Get("metadata")
	for _, node := range append([]*yamldoc.Node{metadata.Get("name"), metadata.Get("namespace")}, metadata.Get("labels").Members()...) {
		if node != nil && node.KeyPos.Line == line && metadata.Style != yamldoc.Flow {
			return true
		}
	}
	return false
}
