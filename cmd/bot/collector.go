package main

import "runtime/debug"

// softMemoryLimit makes the collector work harder. The process may still grow past it.
const softMemoryLimit = 56 << 20

// tuneCollector trades some memory under load for speed, unless the operator has
// chosen. The live heap is so small that by default it is collected almost constantly.
func tuneCollector(p process) {
	debug.FreeOSMemory() // Starting up leaves garbage.
	if p.getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	if p.getenv("GOMEMLIMIT") == "" { // Otherwise one large reply would raise the peak by five times its size.
		debug.SetMemoryLimit(softMemoryLimit)
	}
}
