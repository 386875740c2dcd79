package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
)

// peers is the directory that holds the other tools' binaries and schemas.
type peers string

var peerModules = []struct{ name, module, version string }{
	{"kubeconform", "github.com/yannh/kubeconform", "v0.8.0"},
	{"kube-linter", "golang.stackrox.io/kube-linter", "v0.6.4"},
}

func preparePeers(ctx context.Context, cache string) (peers, error) {
	dir, err := filepath.Abs(cache)
	if err != nil {
		return "", err
	}
	for _, peer := range peerModules {
		binary := filepath.Join(dir, peer.name)
		if _, err := os.Stat(binary); err == nil {
			continue
		}
		fmt.Fprintf(os.Stderr, "building %s %s\n", peer.name, peer.version)
		// Each is built in a module of its own, so that neither's dependencies become this project's.
		scratch, err := os.MkdirTemp("", "daemonlint-peer-")
		if err != nil {
			return "", err
		}
		err = runAll(ctx, scratch,
			[]string{"go", "mod", "init", "scratch"},
			[]string{"go", "get", peer.module + "@" + peer.version},
			[]string{"go", "build", "-mod=mod", "-o", binary, peer.module + "/cmd/" + peer.name})
		if err = errors.Join(err, os.RemoveAll(scratch)); err != nil {
			return "", err
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "schemas")); err != nil {
		return peers(dir), writeSchemas(ctx, filepath.Join(dir, "schemas"))
	}
	return peers(dir), nil
}

func runAll(ctx context.Context, dir string, commands ...[]string) error {
	for _, args := range commands {
		process := exec.CommandContext(ctx, args[0], args[1:]...)
		process.Dir = dir
		if output, err := process.CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", args, err, output)
		}
	}
	return nil
}

func (p peers) kubeconform(name, dir, path string, objects int) *command {
	schemas := filepath.Join(string(p), "schemas", "{{ .ResourceKind }}.json")
	return &command{
		name: "kubeconform, " + name, dir: dir, proof: fmt.Sprintf("Valid: %d,", objects),
		args: []string{filepath.Join(string(p), "kubeconform"), "-strict", "-summary", "-schema-location", schemas, path},
	}
}

func (p peers) kubeLinter(name, dir, path string) *command {
	return &command{
		name: "kube-linter, " + name, dir: dir, proof: "No lint errors found",
		args: []string{filepath.Join(string(p), "kube-linter"), "lint", path},
	}
}

func parse(files []string) error {
	documents := 0
	for _, name := range files {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		for decoder := kyaml.NewDecoder(bufio.NewReader(file)); err == nil; {
			if err = decoder.Decode(&kyaml.Node{}); err == nil {
				documents++
			}
		}
		if closeErr := file.Close(); !errors.Is(err, io.EOF) || closeErr != nil {
			return errors.Join(err, closeErr)
		}
	}
	fmt.Println(documents, "documents")
	return nil
}
