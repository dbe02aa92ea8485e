package sqlite

import "testing"

func TestAPathNeverBecomesAHost(t *testing.T) {
	for path, want := range map[string]string{
		"//nas/backups/a.db": "file:////nas/backups/a.db",
		"/data/a?.db":        "file:///data/a%3F.db",
		"C:/data/a.db":       "file:C:/data/a.db",
		"data/a.db":          "file:data/a.db",
	} {
		if got := fileURI(path); got != want {
			t.Errorf("%s gives %s, want %s", path, got, want)
		}
	}
}
