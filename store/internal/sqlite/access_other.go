//go:build !unix

package sqlite

import "os"

// mayWrite checks only a file's read-only mark. On this system, nothing else can be known without writing.
func mayWrite(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().Perm()&0o200 != 0
}
