// The load test adds this file to cmd/bot when it makes a profile.

package main

import (
	"io"
	"os"
	"runtime/pprof"
)

// init writes a CPU profile to file descriptor 3, and ends the process when its input is closed.
func init() {
	if err := pprof.StartCPUProfile(os.NewFile(3, "profile")); err != nil {
		panic(err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		pprof.StopCPUProfile()
		os.Exit(0)
	}()
}
