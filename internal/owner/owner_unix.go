//go:build unix

package owner

import "syscall"

// lookUp returns root for a file that is missing.
func lookUp(path string) Owner {
	var info syscall.Stat_t
	if err := syscall.Stat(path, &info); err != nil {
		return Owner{}
	}
	return Owner{int(info.Uid), int(info.Gid)}
}
