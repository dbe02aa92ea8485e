//go:build unix

package judge

import "os"

func link(source, target string) error { return os.Symlink(source, target) }
