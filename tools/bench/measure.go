package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// command is one thing to measure, and its medians once it has been.
type command struct {
	name, dir string
	args      []string
	// proof is text that the output must hold, so that a run which did nothing cannot win.
	proof string

	wall time.Duration
	peak int64 // bytes
}

// measure runs the commands in turn, round after round. The first round only warms the file cache.
func measure(ctx context.Context, rounds int, commands ...*command) error {
	walls, peaks := make([][]time.Duration, len(commands)), make([][]int64, len(commands))
	for round := range rounds + 1 {
		for i, c := range commands {
			wall, peak, err := c.once(ctx)
			if err != nil {
				return err
			}
			if round > 0 {
				walls[i], peaks[i] = append(walls[i], wall), append(peaks[i], peak)
			}
		}
	}
	for i, c := range commands {
		slices.Sort(walls[i])
		slices.Sort(peaks[i])
		c.wall, c.peak = walls[i][rounds/2], peaks[i][rounds/2]
		fmt.Printf("  %-46s %9.1f ms %6d MB\n", c.name, c.wall.Seconds()*1000, c.peak>>20)
	}
	return nil
}

func (c *command) once(ctx context.Context) (wall time.Duration, peak int64, err error) {
	process := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	var output bytes.Buffer
	process.Dir, process.Stdout, process.Stderr = c.dir, &output, &output
	start := time.Now()
	err = process.Run()
	wall = time.Since(start)
	if err != nil || !strings.Contains(output.String(), c.proof) {
		return 0, 0, fmt.Errorf("%s did not end well with %q (%v):\n%.2000s", c.name, c.proof, err, output.String()) //nolint:errorlint // err may be nil.
	}
	peak = process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return wall, peak, nil
}
