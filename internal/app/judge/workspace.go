package judge

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	maxCopiedFiles = 2000
	maxCopiedBytes = 100 << 20
	filesPerTurn   = 25
	maxWritten     = 64 << 20
	blockSize      = 4 << 10 // Every file counts as at least this, so that empty files are bounded too.
)

// A workspace is a temporary folder of copies, so there is nothing to put back if the judge is killed.
// Each copy has its original's full path below the root, which keeps relative paths working.
type workspace struct {
	root, dir string   // The program runs in dir, the copy of the current folder.
	command   []string // the program and its arguments, naming the copies
	size      int64    // before the first run
	partial   bool     // Something was left out to stay within the limits.
	sizeCheck <-chan time.Time

	seen    map[string]bool
	waiting [][]string // what is still to be copied from each folder
	room    int64
}

// newWorkspace copies the current folder and what the command names. The caller removes the root.
func newWorkspace(root string, command []string) (*workspace, error) {
	here, err := realPath(".")
	if err != nil {
		return nil, err
	}
	w := &workspace{root: root, sizeCheck: time.Tick(50 * time.Millisecond), seen: map[string]bool{}, room: maxCopiedBytes}
	w.dir = w.copyOf(here)
	var named []string
	w.command, named = relocate(command, w.copyOf)
	for _, path := range append([]string{here}, named...) {
		if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
			w.seen[path] = true
			err = errors.Join(err, copyFile(path, w.copyOf(path), info))
			path = filepath.Dir(path)
		}
		err = errors.Join(err, w.add(path))
	}
	err = errors.Join(err, w.addWaiting())
	w.size = w.measure()
	return w, err
}

// copyOf returns the place of an absolute path's copy. On Windows, the drive C: becomes a folder C.
func (w *workspace) copyOf(path string) string {
	volume := filepath.VolumeName(path)
	return filepath.Join(w.root, strings.TrimSuffix(volume, ":"), path[len(volume):])
}

// addWaiting lets the folders take turns, so that a huge one cannot crowd out the program's own.
func (w *workspace) addWaiting() error {
	for len(w.waiting) > 0 && len(w.seen) < maxCopiedFiles {
		paths := w.waiting[0]
		w.waiting = w.waiting[1:]
		turn := min(len(paths), filesPerTurn, maxCopiedFiles-len(w.seen))
		for _, path := range paths[:turn] {
			if err := w.add(path); err != nil {
				return err
			}
		}
		if turn < len(paths) {
			w.waiting = append(w.waiting, paths[turn:])
		}
	}
	w.partial = w.partial || len(w.waiting) > 0
	return nil
}

// add copies a file or a link, or puts a folder's contents in the queue. It leaves out what cannot be read.
func (w *workspace) add(path string) error {
	info, _ := os.Lstat(path)
	if info == nil || w.seen[path] || info.Name() == ".git" {
		return nil
	}
	w.seen[path] = true
	switch {
	case info.IsDir():
		w.waiting = append(w.waiting, rarestFirst(path))
		return os.MkdirAll(w.copyOf(path), 0o700)
	case info.Mode()&fs.ModeSymlink != 0:
		return w.addLink(path)
	case info.Size() > w.room/2: // This always leaves room for small files.
		w.partial = true
	case info.Mode().IsRegular():
		w.room -= info.Size()
		return copyFile(path, w.copyOf(path), info)
	}
	return nil
}

// addLink points a link's copy at its target's copy, so that nothing is written through it to the original.
func (w *workspace) addLink(path string) error {
	target, _ := realPath(path)
	if target == "" {
		return nil
	}
	if isInstalled(target) {
		_ = os.Symlink(target, w.copyOf(path)) // Most Windows accounts may not make links.
		return nil
	}
	_ = os.Symlink(w.copyOf(target), w.copyOf(path))
	return w.add(target)
}

// rarestFirst lists a folder by how common each extension is there, which puts one class before a thousand photos.
func rarestFirst(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var paths []string
	count := map[string]int{}
	for _, entry := range entries {
		paths = append(paths, filepath.Join(folder, entry.Name()))
		count[filepath.Ext(entry.Name())]++
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(count[filepath.Ext(a)], count[filepath.Ext(b)]) })
	return paths
}

// copyFile keeps the file's time, by which build tools and Python tell whether to compile again.
func copyFile(source, target string, info fs.FileInfo) error {
	in, _ := os.Open(source)
	if in == nil {
		return nil // The program could not read it either.
	}
	defer func() { _ = in.Close() }()
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, io.LimitReader(in, info.Size()))
	return errors.Join(err, out.Close(), os.Chtimes(target, time.Time{}, info.ModTime()))
}

func (w *workspace) measure() (size int64) {
	_ = filepath.Walk(w.root, func(_ string, info fs.FileInfo, _ error) error {
		if info != nil {
			size += max(info.Size(), blockSize)
		}
		return nil
	})
	return size
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }
