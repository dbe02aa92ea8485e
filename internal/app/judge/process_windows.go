package judge

import (
	"os/exec"
	"strconv"
)

// isolate has nothing to do: Windows knows each process's parent.
func isolate(*exec.Cmd) {}

// killAll reaches the children only while the program runs. Afterwards its id may be another's.
func killAll(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		return nil
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
}
