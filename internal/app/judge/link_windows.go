package judge

import (
	"os"
	"os/exec"
	"syscall"
)

// link uses junctions and hard links, because most Windows accounts may not make symbolic links.
// It leaves out what it cannot reach, such as the locked system files of a home folder.
func link(source, target string) error {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		// The names go in variables, so that cmd does not read a character such as & as its own.
		cmd := exec.Command("cmd")
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /c mklink /J "%JUDGE_TARGET%" "%JUDGE_SOURCE%"`}
		cmd.Env = append(os.Environ(), "JUDGE_TARGET="+target, "JUDGE_SOURCE="+source)
		_ = cmd.Run()
	} else if os.Link(source, target) != nil { // A hard link cannot cross from one drive to another.
		_ = copyFile(source, target)
	}
	return nil
}
