package store

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// ErrBadLocation marks a location that was plainly not meant as the name of a file.
var ErrBadLocation = errors.New("a store is a file path or a postgres:// URL")

var (
	keywords    = regexp.MustCompile(`^[\w ]+=|(?i)[\s;?&](host|user|password|pwd|dbname|database)\s*=`)
	credentials = regexp.MustCompile(`^[^/\\]{2,}:.*@|^[^/\\]:[^/\\].*@|^(\w*)//.*:.*@`)
)

var mistakenPaths = []struct {
	pattern *regexp.Regexp
	fix     string
}{
	{keywords, "write a connection as postgres://user:password@host/database, not as name=value"},
	{credentials, "begin a connection with postgres://"},
	{regexp.MustCompile(`^~`), "~ is not expanded here, so write the folder in full"},
	{regexp.MustCompile(`\$[{(]|(^|[/\\])\$[A-Za-z_]|%[A-Za-z_]\w+%|\{\{|^<.*>$`), "variables are not expanded here, so write the value itself"},
	{regexp.MustCompile(`(?i)^:memory:`), "it cannot be in memory, so name a file"},
	{regexp.MustCompile(`^[\w+.-]{2,}:|^(?i)postgres(ql)?//|\?\w+=`), "write a file's path alone, with no prefix or options"},
}

// checkPath keeps a mistake from becoming a new, empty store. A file that exists
// passes, whatever its name. The error never quotes the path.
func checkPath(path string) error {
	if strings.Contains(path, "://") {
		return ErrBadLocation
	}
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	for _, mistake := range mistakenPaths {
		if mistake.pattern.MatchString(path) {
			return fmt.Errorf("%w; %s", ErrBadLocation, mistake.fix)
		}
	}
	return nil
}

func mayHoldPassword(path string) bool {
	return keywords.MatchString(path) || credentials.MatchString(path)
}
