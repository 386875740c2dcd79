// Command schemagen writes the Kubernetes schemas that daemonlint embeds.
//
// The structure of each kind comes from the Go types of a release, read as
// source since one module cannot import seven versions of them. What the types
// do not say (required fields, allowed values, defaults) comes from tables/.
//
//	go run ./schemagen -o ../schemas/kubernetes
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

// release pins the module version from which one Kubernetes 1.minor is read.
type release struct {
	minor int
	tag   string
}

var releases = []release{
	{31, "v0.31.14"},
	{32, "v0.32.13"},
	{33, "v0.33.13"},
	{34, "v0.34.13"},
	{35, "v0.35.12"},
	{36, "v0.36.8"},
	{37, "v0.37.2"},
}

func main() {
	dir := flag.String("o", "", "directory to write the schemas to")
	flag.Parse()
	if err := run(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "schemagen:", err)
		os.Exit(1)
	}
}

func run(dir string) error {
	if dir == "" {
		return errors.New("name the output directory with -o")
	}
	tables, err := loadTables(tableFiles)
	if err != nil {
		return err
	}
	var out series
	var kinds map[string]kind
	files := map[string][]byte{}
	for _, r := range releases {
		src, err := readRelease(r.tag)
		if err != nil {
			return err
		}
		b := newBuilder(src, tables, r.minor)
		kinds = b.kinds(kinds)
		if err := errors.Join(b.errs...); err != nil {
			return fmt.Errorf("1.%d: %w", r.minor, err)
		}
		name := fmt.Sprintf("1.%d.json", r.minor)
		if files[name], err = out.next(kinds, b.definitions); err != nil {
			return err
		}
	}
	if err := tables.checkAllUsed(); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
