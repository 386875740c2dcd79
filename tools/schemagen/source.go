package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// modules lists, for each module, the directories that hold API types.
var modules = []struct{ path, dirs string }{
	{"k8s.io/api", "*/v*"},
	{"k8s.io/apimachinery", "pkg/apis/meta/v1"},
	{"k8s.io/apiextensions-apiserver", "pkg/apis/apiextensions/v*"},
	{"k8s.io/kube-aggregator", "pkg/apis/apiregistration/v*"},
}

// source holds one release's API packages by short name, such as "apps.v1".
type source map[string]*apiPackage

type apiPackage struct {
	name, group, version string
	types                map[string]*goType
	// lifecycle holds the minor release that a method such as "CronJob.APILifecycleRemoved" returns.
	lifecycle map[string]int
}

type goType struct {
	pkg     *apiPackage
	expr    ast.Expr
	imports map[string]string // the short package name behind each import of its file
	markers string            // every comment between the declaration before it and this one
}

func readRelease(tag string) (source, error) {
	src := source{}
	for _, module := range modules {
		root, err := download(module.path + "@" + tag)
		if err != nil {
			return nil, err
		}
		for _, pattern := range []string{"*types*.go", "register.go", "group_version.go", "zz_generated.prerelease-lifecycle.go"} {
			files, err := filepath.Glob(filepath.Join(root, module.dirs, pattern))
			if err != nil {
				return nil, err
			}
			for _, file := range files {
				if err := src.readFile(file); err != nil {
					return nil, err
				}
			}
		}
	}
	return src, nil
}

func download(module string) (string, error) {
	cmd := exec.Command("go", "mod", "download", "-json", module)
	// Inside a module, the command would add these versions to its go.sum.
	cmd.Dir = os.TempDir()
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	var answer struct{ Dir, Error string }
	if json.Unmarshal(out, &answer) == nil && answer.Error != "" {
		return "", fmt.Errorf("downloading %s: %s", module, answer.Error)
	}
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w", module, err)
	}
	return answer.Dir, nil
}

// shortName turns a package's path into its last two elements: "core.v1".
func shortName(dir string) string {
	return path.Base(path.Dir(dir)) + "." + path.Base(dir)
}

func (s source) readFile(name string) error {
	if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "swagger_doc") {
		return nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	dir := filepath.ToSlash(filepath.Dir(name))
	s.add(shortName(dir), path.Base(dir), file)
	return nil
}

func (s source) add(name, version string, file *ast.File) {
	if s[name] == nil {
		s[name] = &apiPackage{name: name, version: version, types: map[string]*goType{}, lifecycle: map[string]int{}}
	}
	pkg, imports := s[name], importsOf(file)
	previous := file.Package
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			pkg.addLifecycle(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					pkg.types[spec.Name.Name] = &goType{pkg, spec.Type, imports, commentsBetween(file, previous, decl.Pos())}
				case *ast.ValueSpec:
					if spec.Names[0].Name == "GroupName" {
						pkg.group = literal(spec.Values[0])
					}
				}
			}
		}
		previous = decl.End()
	}
}

func importsOf(file *ast.File) map[string]string {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		target := literal(spec.Path)
		alias := path.Base(target)
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		imports[alias] = shortName(target)
	}
	return imports
}

func commentsBetween(file *ast.File, from, to token.Pos) string {
	var text strings.Builder
	for _, group := range file.Comments {
		if group.Pos() > from && group.End() < to {
			text.WriteString(group.Text())
		}
	}
	return text.String()
}

// addLifecycle records a generated method whose body is `return 1, 25`.
func (p *apiPackage) addLifecycle(decl *ast.FuncDecl) {
	if !strings.HasPrefix(decl.Name.Name, "APILifecycle") {
		return
	}
	receiver := decl.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name
	if results := decl.Body.List[0].(*ast.ReturnStmt).Results; len(results) == 2 {
		p.lifecycle[receiver+"."+decl.Name.Name], _ = strconv.Atoi(literal(results[1]))
	}
}

func literal(expr ast.Expr) string {
	lit, ok := expr.(*ast.BasicLit)
	if !ok {
		return ""
	}
	if text, err := strconv.Unquote(lit.Value); err == nil {
		return text
	}
	return lit.Value
}

func (s source) lookup(name string) *goType {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || s[name[:dot]] == nil {
		return nil
	}
	return s[name[:dot]].types[name[dot+1:]]
}

// qualify names the type that an identifier or a selector means in t's file.
func (t *goType) qualify(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		return t.imports[expr.X.(*ast.Ident).Name] + "." + expr.Sel.Name
	case *ast.Ident:
		if t.pkg.types[expr.Name] == nil && !expr.IsExported() {
			return expr.Name
		}
		return t.pkg.name + "." + expr.Name
	default:
		return fmt.Sprintf("%T", expr)
	}
}

func (t *goType) hasMarker(marker string) bool {
	return strings.Contains("\n"+t.markers, "\n"+marker+"\n")
}
