package store_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func TestManyProcessesMayCreateAStoreTogether(t *testing.T) {
	t.Parallel()
	for range 5 {
		location := storetest.Location(t)
		var opening errgroup.Group
		for range 6 {
			opening.Go(func() error {
				s, err := store.Open(t.Context(), location)
				if err != nil {
					return err
				}
				return s.Close()
			})
		}
		check(t, opening.Wait())
		if versions := storetest.Dump(t, location)["schema_version"]; len(versions) != 1 {
			t.Fatalf("got %v", versions)
		}
	}
}

func TestAnyPathMakesAPrivateFileAndItsFolder(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "new folder", "时钟 100%?#.db")
	check(t, storetest.Open(t, path).Ping(t.Context()))
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || info.Mode().Perm()&0o077 != 0 && filepath.Separator == '/' {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	location := storetest.Location(t)
	check(t, store.Copy(t.Context(), fixture(t), location, ignore))
	storetest.Exec(t, storetest.Connect(t, location), "UPDATE schema_version SET version = 99")
	before := storetest.Dump(t, location)
	_, err := store.Open(t.Context(), location)
	expectError(t, err, "newer version")
	expectError(t, store.Backup(t.Context(), location, storetest.File(t), ignore), "newer version")
	if diff := cmp.Diff(before, storetest.Dump(t, location)); diff != "" {
		t.Error(diff)
	}
}

func TestAFileThatIsNotOursIsRefusedByteForByte(t *testing.T) {
	t.Parallel()
	whole := readFile(t, fixture(t))
	altered := func(statement string, path string) []byte {
		storetest.Exec(t, storetest.Connect(t, path), statement)
		return readFile(t, path)
	}
	for name, tc := range map[string]struct {
		data  []byte
		cause string
	}{
		"text":        {[]byte(strings.Repeat("DISCORD_TOKEN=abc\n", 100)), "corrupt"},
		"cut short":   {whole[:len(whole)/2], "corrupt"},
		"overwritten": {append(append(bytes.Clone(whole[:8192]), bytes.Repeat([]byte{0xAB}, 8192)...), whole[16384:]...), "corrupt"},
		"newer":       {altered("UPDATE schema_version SET version = 99", fixture(t)), "newer version"},
		"another's":   {altered("CREATE TABLE invoices (id INTEGER)", storetest.File(t)), "other program"},
	} {
		path := storetest.File(t)
		check(t, os.WriteFile(path, tc.data, 0o600))
		_, err := store.Open(t.Context(), path)
		expectError(t, err, tc.cause)
		expectError(t, store.Copy(t.Context(), fixture(t), path, ignore), tc.cause)
		if !bytes.Equal(readFile(t, path), tc.data) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

func TestALocationThatCannotWorkNamesItsFixAndNoPassword(t *testing.T) {
	t.Parallel()
	for location, cause := range map[string]string{
		t.TempDir():                                          "it is a folder",
		filepath.Join(fixture(t), "in.db"):                   "writable",
		"mysql://bot:hunter2@db/clocks":                      "postgres:// URL",
		"postgres://bot:hunter2/#@db/clocks":                 "percent-encode",
		"postgres://bot:hunter2@db/clocks?sslmode=maybe":     "sslmode",
		"postgres://bot:hunter2@/clocks?host=" + t.TempDir(): "connect",
	} {
		_, err := store.Open(t.Context(), location)
		expectError(t, err, cause)
		if strings.Contains(fmt.Sprint(err, store.Describe(location)), "hunter2") {
			t.Errorf("the password is in %q", err)
		}
	}
}

func TestReleasedMigrationsAreNeverEdited(t *testing.T) {
	for name, want := range map[string]string{
		"0001_initial.sql":             "de6e3deef994458680075ebc00f88775ea8ea02013d73640a931092ce6eb6f29",
		"0002_live_messages.sql":       "93f3bc1b5c1dbc11340574ab687ad85cbe4ab0da20a9d7b4610b2f083183f49c",
		"0003_progress.sql":            "d5a984ca949a94c37544b20e6e92502bf4e0f165dc462960067282ecad622796",
		"0004_keypads.sql":             "9a743f799e5ea6994d40e764e1e80c70f70403df73a778218ba0b62d1851b969",
		"0005_servers.sql":             "f51e367cd1c1ba8bfb3ec27c1b23355cd320fd76425ccc7136b164acf79d6dc6",
		"0006_recovery.sql":            "04428a2eee05238773252fdc8bcdd5f349bb5ee55807514cd7e5a1f4227a94a8",
		"0007_matches.sql":             "5910647e28dc2bf69d40399fa44dd5055e05b2f91a167c2458aa6a7e18fd900c",
		"0008_reminders.sql":           "99c9016c07426d3eedf0dc998f0c22f182b837df76b5b4769f694e4f308271bb",
		"0009_members.sql":             "f335e90d6b1c7d310626c5f2a2e22ead63a0ba299d9ac52c48bbd43c8e873f06",
		"0010_timed_work.sql":          "b1a6a7fec182e0960a360c9abba2a140f74297b74d7f13a8d8ad43cf8fad24b6",
		"0011_due_messages.sql":        "5c23134c952fcf29835aac78f50f55e4aa56f8f36ce1b6f1b404013871fe864a",
		"0012_trial.sql":               "6f0c0d2d4dc07ff1412a14aa3149c540ca073ec8b32b154e9010a889dd73dfcc",
		"0013_thinking.sql":            "d736e1abebbdd682a7d169a27b57ef6777dd2992609fd27f35d5f63084dd0d87",
		"0014_races_and_reminders.sql": "c34bfdf44550c471be87a17bae70404f95f0b151ef6b91e480e2ade9541faaae",
		"0015_news.sql":                "5f6144611adc2257c947d9841bd2029605b8487eee22698f3280de8233804872",
	} {
		script := bytes.ReplaceAll(readFile(t, filepath.Join("internal", "schema", "migrations", name)), []byte("\r\n"), []byte("\n"))
		if got := fmt.Sprintf("%x", sha256.Sum256(script)); got != want {
			t.Errorf("%s hashes to %s; add a migration instead", name, got)
		}
	}
}
