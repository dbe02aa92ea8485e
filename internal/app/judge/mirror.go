package judge

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mirror makes one folder look like another. Its paths are absolute.
type mirror struct {
	omitted []string
	// copied holds what the command names. A program that looks beside its own file would
	// otherwise follow the link back to the student's folder, and write there.
	copied []string
}

func (m mirror) build(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A folder on the way to an omitted file must be a real one, or that file would be reached through the link.
	var onTheWay []string
	for _, path := range m.omitted {
		if below, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(below) {
			if name, _, deeper := strings.Cut(below, string(filepath.Separator)); deeper && !slices.Contains(onTheWay, name) {
				onTheWay = append(onTheWay, name)
			}
		}
	}
	for _, name := range onTheWay {
		if err := os.MkdirAll(filepath.Join(to, name), 0o700); err != nil {
			return err
		}
		if err := m.build(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		var err error
		switch {
		case slices.Contains(m.omitted, source), slices.Contains(onTheWay, entry.Name()):
		case slices.Contains(m.copied, source) && entry.Type().IsRegular():
			err = copyFile(source, target)
		default:
			err = link(source, target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyFile(source, target string) error {
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
