package main

import (
	"github.com/daemonlint/daemonlint/tools/conformance/suite"
)

func suites() map[string]suite.Func {
	return map[string]suite.Func{}
}
