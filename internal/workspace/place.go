package workspace

import (
	"fmt"

	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// Place is where a value of an object was written.
type Place struct {
	File     *yamldoc.File
	Document *yamldoc.Document
	// Path leads from Root, a value in the document, to Node.
	Root *yamldoc.Node
	Path yamldoc.Path
	// Node is the value itself where Exact is set, else the nearest one above it.
	Node  *yamldoc.Node
	Exact bool
}

// Place finds the text that set the value at a path of the object.
func (o *Object) Place(path yamldoc.Path) Place {
	place := Place{File: o.File, Document: o.Document, Root: o.Root}
	node, depth := o.Root.Nearest(path)
	// A misspelt key has its right name only in Value.
	if repaired, deeper := o.Value.Nearest(path); deeper > depth {
		place.Root, node, depth = o.Value, repaired, deeper
	}
	place.Node, place.Path, place.Exact = node, path[:depth], depth == len(path)
	return place
}

// Pos returns where a finding stands: at a scalar itself, and at the key of anything else.
func (p Place) Pos(onKey bool) yamldoc.Pos {
	atValue := p.Exact && !onKey && p.Node.IsScalar() && p.Node.Pos != yamldoc.Pos{}
	if atValue || (p.Node.KeyPos == yamldoc.Pos{}) {
		return p.Node.Pos
	}
	return p.Node.KeyPos
}

// Where returns "file:line" for the value at a path, for a message that points at another object.
func (o *Object) Where(path yamldoc.Path) string {
	place := o.Place(path)
	return fmt.Sprintf("%s:%d", place.File.Name, place.Pos(false).Line)
}

// Inputs names the files that had a part in the object.
func (o *Object) Inputs() []string { return []string{o.File.Name} }
