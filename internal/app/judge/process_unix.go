//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// isolate gives the program a process group, which its children share.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithJudge(cmd.SysProcAttr)
}

func killAll(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
