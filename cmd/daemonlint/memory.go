package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// deferCollection puts off the first garbage collection until the heap is eight
// times the usual 4 MiB, which a run on a few files never reaches.
func deferCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(800)
	// A cleanup runs once its object has been collected, so after that first cycle.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
