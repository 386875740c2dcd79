package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/daemonlint/daemonlint/tools/internal/controlplane"
)

// jsonSchema is the part of an OpenAPI definition that kubeconform needs.
type jsonSchema struct {
	Ref         string                 `json:"$ref,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        json.RawMessage        `json:"type,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Properties  map[string]*jsonSchema `json:"properties,omitempty"`
	Items       *jsonSchema            `json:"items,omitempty"`
	Additional  json.RawMessage        `json:"additionalProperties,omitempty"`
}

var benchKinds = []string{
	"apps.v1.Deployment", "apps.v1.DaemonSet", "policy.v1.PodDisruptionBudget", "rbac.v1.Role",
	"core.v1.Service", "core.v1.ConfigMap", "core.v1.ServiceAccount",
}

// writeSchemas makes a strict, standalone schema for each kind from a real API server's OpenAPI.
func writeSchemas(ctx context.Context, dir string) error {
	plane, err := controlplane.Start(ctx, controlplane.Options{})
	if err != nil {
		return err
	}
	defer plane.Stop()
	var api struct{ Definitions definitions }
	if err := plane.Get(ctx, "/openapi/v2", &api); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, kind := range benchKinds {
		data, err := json.Marshal(api.Definitions.standalone(api.Definitions["io.k8s.api."+kind]))
		if err != nil {
			return err
		}
		name := strings.ToLower(kind[strings.LastIndex(kind, ".")+1:]) + ".json"
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

type definitions map[string]*jsonSchema

func (d definitions) standalone(s *jsonSchema) *jsonSchema {
	switch {
	case s == nil:
		return nil
	case strings.HasSuffix(s.Ref, ".IntOrString"), strings.HasSuffix(s.Ref, ".Quantity"):
		return &jsonSchema{Type: json.RawMessage(`["string", "number"]`)}
	case s.Ref != "":
		return d.standalone(d[strings.TrimPrefix(s.Ref, "#/definitions/")])
	}
	inlined := *s
	inlined.Items, inlined.Properties = d.standalone(s.Items), make(map[string]*jsonSchema)
	for name, property := range s.Properties {
		inlined.Properties[name], inlined.Additional = d.standalone(property), json.RawMessage("false")
	}
	var values jsonSchema
	if json.Unmarshal(s.Additional, &values) == nil {
		// It was just decoded, so it encodes.
		inlined.Additional, _ = json.Marshal(d.standalone(&values))
	}
	return &inlined
}
