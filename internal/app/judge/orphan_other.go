//go:build unix && !linux

package judge

import "syscall"

// dieWithJudge does nothing, because macOS cannot tie a process's life to its parent's.
func dieWithJudge(*syscall.SysProcAttr) {}
