package judge

import "syscall"

// dieWithJudge has the kernel end the program if the judge is killed before it can do so itself.
func dieWithJudge(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
