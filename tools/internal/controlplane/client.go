package controlplane

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Content types of request bodies.
const (
	JSON           = "application/json"
	MergePatch     = "application/merge-patch+json"
	StrategicPatch = "application/strategic-merge-patch+json"
)

// Reply is the API server's answer, whether it agreed or not.
type Reply struct {
	Status int
	Body   []byte
}

// OK reports whether the server did what was asked.
func (r Reply) OK() bool { return r.Status/100 == 2 }

// Message is the server's reason for a refusal.
func (r Reply) Message() string {
	var status struct{ Message string }
	if json.Unmarshal(r.Body, &status) != nil || status.Message == "" {
		return string(r.Body)
	}
	return status.Message
}

// Do sends one request to a path such as /api/v1/nodes. A refusal is a Reply, not an error.
func (p *Plane) Do(ctx context.Context, method, path, contentType string, body []byte) (Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, p.url+path, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := p.client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = response.Body.Close() }() // Read in full below.
	data, err := io.ReadAll(response.Body)
	return Reply{Status: response.StatusCode, Body: data}, err
}

// Get decodes the object or list at path into target.
func (p *Plane) Get(ctx context.Context, path string, target any) error {
	body, err := p.require(ctx, http.MethodGet, path, "", nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(body, target)
}

// Create adds object to the collection at path. A refusal is an error.
func (p *Plane) Create(ctx context.Context, path string, object any) error {
	return p.send(ctx, http.MethodPost, path, JSON, object)
}

// Patch merges patch into the object at path. A refusal is an error.
func (p *Plane) Patch(ctx context.Context, path string, patch any) error {
	return p.send(ctx, http.MethodPatch, path, MergePatch, patch)
}

// Delete removes the object or collection at path, with no grace period: no kubelet is there to end one.
func (p *Plane) Delete(ctx context.Context, path string) error {
	_, err := p.require(ctx, http.MethodDelete, path, JSON, []byte(`{"gracePeriodSeconds":0}`))
	return err
}

func (p *Plane) send(ctx context.Context, method, path, contentType string, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, err = p.require(ctx, method, path, contentType, body)
	return err
}

func (p *Plane) require(ctx context.Context, method, path, contentType string, body []byte) ([]byte, error) {
	reply, err := p.Do(ctx, method, path, contentType, body)
	if err != nil {
		return nil, err
	}
	if !reply.OK() {
		return nil, fmt.Errorf("%s %s: status %d: %s", method, path, reply.Status, reply.Message())
	}
	return reply.Body, nil
}
