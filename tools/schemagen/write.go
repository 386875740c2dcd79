package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// series writes each release as what differs from the releases before it. An
// entry takes one line, so that a reader can find it without decoding the rest.
type series struct {
	written map[string]string
}

func (s *series) next(kinds map[string]kind, definitions map[string]*schema) ([]byte, error) {
	if s.written == nil {
		s.written = map[string]string{}
	}
	kindLines, err := changed(s.written, kinds)
	if err != nil {
		return nil, err
	}
	definitionLines, err := changed(s.written, definitions)
	if err != nil {
		return nil, err
	}
	const layout = `{"$schema":"http://json-schema.org/draft-07/schema#","x-kinds":{
%s
},"definitions":{
%s
}}
`
	return fmt.Appendf(nil, layout, kindLines, definitionLines), nil
}

func changed[T any](written map[string]string, entries map[string]T) (string, error) {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var data bytes.Buffer
		encoder := json.NewEncoder(&data)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(entries[name]); err != nil {
			return "", err
		}
		if text := strings.TrimSpace(data.String()); written[name] != text {
			written[name] = text
			lines = append(lines, fmt.Sprintf("%q:%s", name, text))
		}
	}
	return strings.Join(lines, ",\n"), nil
}
