package policy

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/daemonlint/daemonlint/internal/parallel"
)

// Engine evaluates compiled rules. It is safe for concurrent use.
type Engine struct {
	compiler *ast.Compiler
	queries  map[*Rule]ast.Body
	// Rules read no stored data, but OPA looks there for whatever they leave undefined.
	store storage.Store
	txn   storage.Transaction
	// overrun holds the error of the first rule to pass the time limit, which no later object waits for again.
	overrun atomic.Pointer[error]
}

// resultVar receives a rule's findings in its query.
const resultVar = ast.Var("result")

// Compile compiles the rules and the libraries that they import, and no more.
func (c *Catalog) Compile(rules []*Rule) (*Engine, error) {
	engine := &Engine{queries: make(map[*Rule]ast.Body, len(rules))}
	if len(rules) == 0 {
		return engine, nil
	}
	type parsed struct {
		module *ast.Module
		err    error
	}
	needed := c.withImports(rules)
	modules := make(map[string]*ast.Module, len(needed))
	capabilities := offlineCapabilities()
	for i, result := range parallel.Map(needed, func(m *module) parsed {
		module, err := m.parse(capabilities)
		return parsed{module, err}
	}) {
		if result.err != nil {
			return nil, result.err
		}
		modules[needed[i].name] = result.module
	}
	engine.compiler = ast.NewCompiler().WithCapabilities(capabilities)
	if engine.compiler.Compile(modules); engine.compiler.Failed() {
		return nil, located(engine.compiler.Errors)
	}
	engine.store = inmem.New()
	engine.txn = storage.NewTransactionOrDie(context.Background(), engine.store)
	for _, rule := range rules {
		findings := modules[rule.module.name].Package.Path.Append(ast.StringTerm(findingsName))
		engine.queries[rule] = ast.NewBody(ast.Equality.Expr(ast.NewTerm(findings), ast.NewTerm(resultVar)))
	}
	return engine, nil
}

func (m *module) parse(capabilities *ast.Capabilities) (*ast.Module, error) {
	parsed, err := ast.ParseModuleWithOpts(m.name, m.text, ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: capabilities})
	return parsed, located(err)
}

// withImports returns the rules' modules, and each library that one of those names.
// The user's code is not held to one way of importing, so it gets all there is.
func (c *Catalog) withImports(rules []*Rule) []*module {
	var needed []*module
	for _, rule := range rules {
		needed = append(needed, rule.module)
	}
	all := slices.ContainsFunc(rules, func(rule *Rule) bool { return rule.Own })
	for _, rule := range c.Rules {
		if all && rule.Own && !slices.Contains(needed, rule.module) {
			needed = append(needed, rule.module)
		}
	}
	for i := 0; i < len(needed); i++ {
		for _, library := range c.libraries {
			if (all || mentions(needed[i].text, "data."+library.pkg)) && !slices.Contains(needed, library) {
				needed = append(needed, library)
			}
		}
	}
	return needed
}

// mentions reports whether text holds the reference, and not merely a longer name that starts with it.
func mentions(text, ref string) bool {
	return strings.Contains(text, ref+"\n") || strings.Contains(text, ref+".") || strings.Contains(text, ref+" ") || strings.Contains(text, ref+"\r")
}

// offlineCapabilities leaves out the built-in functions that reach beyond the input:
// the network, the clock, randomness, and schemas, whose $ref can name a URL.
func offlineCapabilities() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.AllowNet = []string{}
	capabilities.Builtins = slices.DeleteFunc(slices.Clone(capabilities.Builtins), func(b *ast.Builtin) bool {
		return b.Nondeterministic || b.Name == ast.JSONMatchSchema.Name || b.Name == ast.JSONSchemaVerify.Name
	})
	return capabilities
}

// located puts OPA's first error in the form of all others: file, line, column, message.
func located(err error) error {
	var list ast.Errors
	if !errors.As(err, &list) || len(list) == 0 || list[0].Location == nil {
		return err
	}
	message := list[0].Message
	if name, undefined := strings.CutPrefix(message, "undefined function "); undefined && ast.BuiltinMap[name] != nil {
		message = name + " is not available: a rule sees only its input, and no network, clock or random numbers"
	}
	return errorAt(list[0].Location, "%s", message)
}
