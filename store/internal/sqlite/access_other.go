//go:build !unix

package sqlite

// mayWrite checks only a file's read-only mark. On this system, nothing else can be known without writing.
func mayWrite(path string) bool { return CheckNotReadOnly(path) == nil }
