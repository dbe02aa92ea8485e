package store_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

func TestALargeFileIsReadWholeOnlyWhereThatMatters(t *testing.T) {
	t.Parallel()
	const page = 4096
	path := largeFile(t, 3)
	whole := readFile(t, path)
	damaged := func(at int) []byte {
		return slices.Concat(whole[:at], bytes.Repeat([]byte{0xAB}, 2*page), whole[at+2*page:])
	}
	expectRefused := func(data []byte) {
		t.Helper()
		path := storetest.File(t)
		check(t, os.WriteFile(path, data, 0o600))
		_, err := store.Open(t.Context(), path)
		expectError(t, err, "corrupt")
		if !bytes.Equal(data, readFile(t, path)) {
			t.Error("the file was changed")
		}
	}
	expectRefused(whole[:len(whole)/2])
	expectRefused(damaged(2 * page))

	check(t, os.WriteFile(path, damaged(len(whole)-20*page), 0o600))
	check(t, storetest.Open(t, path).Close())
	_, err := store.Examine(t.Context(), path)
	expectError(t, err, "corrupt")
	expectError(t, store.Backup(t.Context(), path, storetest.File(t), nil), "corrupt")
	storetest.Exec(t, storetest.Connect(t, path), "UPDATE schema_version SET version = version - 1")
	expectRefused(readFile(t, path))
}
