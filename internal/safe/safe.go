// Package safe keeps a panic in one piece of work from ending the whole process.
package safe

import (
	"fmt"
	"runtime/debug"
)

// Do runs work. If it panics, Do returns an error that holds the panic's value and stack, for the caller to log.
func Do(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	return work()
}
