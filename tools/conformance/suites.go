package main

import (
	"github.com/daemonlint/daemonlint/tools/conformance/suite"
	"github.com/daemonlint/daemonlint/tools/conformance/validation"
)

func suites() map[string]suite.Func {
	return map[string]suite.Func{
		"create": validation.Create,
		"update": validation.Update,
	}
}
