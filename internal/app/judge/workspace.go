package judge

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A workspace is a temporary folder that stands in for the student's. It holds links to
// everything there except the protected files, so relative paths work, and there is nothing
// to put back if the judge is killed. The zero value is the student's own folder.
type workspace struct {
	root      string   // the temporary folder
	dir       string   // where the program runs, at or below root
	protected []string // relative to dir
}

func newWorkspace(command []string, files Files) (workspace, error) {
	root, err := os.MkdirTemp("", "bot-judge-")
	if err != nil {
		return workspace{}, fmt.Errorf("make a folder for the program to run in: %w", err)
	}
	w := workspace{root: root, protected: files.protected()}
	if err := w.fill(command); err != nil {
		w.remove()
		return workspace{}, fmt.Errorf("make a folder for the program to run in: %w", err)
	}
	return w, nil
}

func (w *workspace) fill(command []string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	// The system takes ".." from the real folder, even if the student came to it through a link.
	if here, err = filepath.EvalSymlinks(here); err != nil {
		return err
	}
	var m mirror
	for _, name := range w.protected {
		m.omitted = append(m.omitted, filepath.Join(here, name))
	}
	levels := 0 // how far above the current folder the command may reach
	for _, word := range command {
		m.copied = append(m.copied, filepath.Join(here, word))
		levels = max(levels, strings.Count(word, ".."))
	}
	top := filepath.Join(here, strings.Repeat("../", levels))
	w.dir = filepath.Join(w.root, strings.TrimPrefix(here, top))
	return m.build(top, w.root)
}

// clear removes what an earlier run left under the protected names.
func (w workspace) clear() error {
	for _, name := range w.protected {
		if err := os.RemoveAll(w.path(name)); err != nil {
			return err
		}
	}
	return nil
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

// remove deletes the links, and never what they point to. A temporary folder that stays does no harm.
func (w workspace) remove() { _ = os.RemoveAll(w.root) }
