//go:build !unix

package owner

// lookUp has nothing to find here, where a new file takes its permissions from its folder.
func lookUp(string) Owner { return Owner{} }
