package main

import "runtime/debug"

// gcPercent lets the heap grow to three times what is in use, which is usually so little
// that Go's default would collect it almost constantly. There is no memory limit: one low
// enough to matter makes the collector run without pause when many answers are in flight.
const gcPercent = 200

// tuneCollector trades some memory under load for speed, unless the operator has chosen.
func tuneCollector(p process) {
	debug.FreeOSMemory() // Starting up leaves much garbage, so give that memory back now.
	if p.getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}
