package policy

import (
	"iter"
	"slices"
	"strings"
)

// outline is a built-in module cut into its statements. Parsing and compiling are most
// of a run on one file, so only the statements that the run's clauses reach are handed to OPA.
// It relies on the layout of `opa fmt`, where only a statement starts with a letter in the first column.
type outline struct {
	imports    []string // the packages, such as daemonlint.lib.pod
	statements []*statement
}

type statement struct {
	name string
	text string
	line int
	when []string
}

const whenMarker = "# when:"

func readOutline(text string) *outline {
	o := &outline{}
	var current *statement
	var when []string
	start, offset, number := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		rest, isWhen := strings.CutPrefix(line, whenMarker)
		switch name := leadingName(line); {
		case isWhen:
			when = append(when, strings.Fields(strings.ReplaceAll(rest, ",", " "))...)
		case name == "import":
			o.imports = append(o.imports, strings.TrimPrefix(strings.Fields(line)[1], "data."))
		case name != "" && name != "package" && name != "else":
			if name == "default" {
				name = leadingName(line[len("default "):])
			}
			current, start, when = &statement{name: name, line: number, when: when}, offset, nil
			o.statements = append(o.statements, current)
		}
		if offset += len(line); current != nil && line[0] != '#' && strings.TrimSpace(line) != "" {
			current.text = text[start:offset]
		}
	}
	return o
}

func isNamePart(c rune) bool {
	return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

func leadingName(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isNamePart))]
}

// references yields the first two names of each dotted word outside quotes, as "pod" and "spec" of pod.spec.volumes.
func (s *statement) references() iter.Seq2[string, string] {
	return func(yield func(first, second string) bool) {
		for word := range strings.FieldsFuncSeq(withoutStrings(s.text), func(c rune) bool { return c != '.' && !isNamePart(c) }) {
			if first, rest, _ := strings.Cut(word, "."); first != "" && !yield(first, leadingName(rest)) {
				return
			}
		}
	}
}

// withoutStrings blanks string literals and comments, whose words are no references.
func withoutStrings(code string) string {
	text, closer := []byte(code), byte(0)
	for i := range text {
		switch c := text[i]; {
		case closer == 0 && c == '#':
			closer = '\n'
		case closer == 0 && (c == '"' || c == '`'):
			closer = c
		case closer == 0:
			continue
		case closer == '"' && c == '\\':
			text[i+1] = ' '
		case c == closer:
			closer = 0
		}
		text[i] = ' '
	}
	return string(text)
}

// selection is the statements to compile.
type selection struct {
	libraries []*module
	modules   []*module
	chosen    map[*statement]bool
}

// add takes a statement, and all that it refers to in its module and the libraries.
func (sel *selection) add(m *module, s *statement) {
	if sel.chosen[s] {
		return
	}
	if sel.chosen[s] = true; !slices.Contains(sel.modules, m) {
		sel.modules = append(sel.modules, m)
	}
	for first, second := range s.references() {
		home, name := m, first
		if library := sel.imported(m, first); library != nil {
			home, name = library, second
		}
		for _, other := range home.outline().statements {
			if other.name == name && name != findingsName {
				sel.add(home, other)
			}
		}
	}
}

func (sel *selection) imported(m *module, alias string) *module {
	for _, pkg := range m.outline().imports {
		if pkg[strings.LastIndexByte(pkg, '.')+1:] == alias {
			return sel.libraries[slices.IndexFunc(sel.libraries, func(library *module) bool { return library.pkg == pkg })]
		}
	}
	return nil
}

// excerpt returns a module with only its chosen statements, each on the line where it was.
func (sel *selection) excerpt(m *module) *module {
	var text strings.Builder
	text.WriteString("package " + m.pkg + "\n")
	for _, pkg := range m.outline().imports {
		text.WriteString("import data." + pkg + "\n")
	}
	for _, s := range m.outline().statements {
		if sel.chosen[s] {
			text.WriteString(strings.Repeat("\n", s.line-1-strings.Count(text.String(), "\n")))
			text.WriteString(s.text)
		}
	}
	return &module{name: m.name, pkg: m.pkg, text: text.String()}
}
