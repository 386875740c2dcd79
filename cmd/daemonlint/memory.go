package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is the least that the heap may grow between two garbage collections.
// With Go's own 4 MiB they would take a quarter of a run, and one on a few files needs none.
const headroom = 32 << 20

func keepHeadroom() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var adjust func(uint64)
	adjust = func(size uint64) {
		debug.SetGCPercent(max(100, int(100*headroom/max(size, 4<<20))))
		// A cleanup runs once its object has been collected, so after the next cycle.
		runtime.AddCleanup(new([64]byte), func(struct{}) {
			metrics.Read(live)
			adjust(live[0].Value.Uint64())
		}, struct{}{})
	}
	adjust(0)
}
