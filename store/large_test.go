package store_test

import (
	"fmt"
	"os"
	"testing"

	"clocksbot/internal/testing/storetest"
)

// largeFile returns a data file of about that many MiB, nearly all of it results.
func largeFile(t testing.TB, mebibytes int) string {
	t.Helper()
	path := storetest.File(t)
	check(t, storetest.Open(t, path).Close())
	storetest.Exec(t, storetest.Connect(t, path), fmt.Sprintf(`PRAGMA journal_mode = OFF;
		WITH RECURSIVE n(i) AS (SELECT 0 WHERE %[1]d > 0 UNION ALL SELECT i + 1 FROM n WHERE i < %[1]d)
		INSERT INTO results (user_id, puzzle, par, score, solved) SELECT 600000000000000000 + i / 500, i %% 500, 9, 10, 1 FROM n;
		PRAGMA journal_mode = WAL`, mebibytes*44000))
	return path
}

func BenchmarkOpen(b *testing.B) {
	for _, size := range []int{0, 500} {
		b.Run(fmt.Sprint(size, "MiB"), func(b *testing.B) {
			path := largeFile(b, size)
			for b.Loop() {
				check(b, storetest.Open(b, path).Close())
			}
			reportSize(b, path)
		})
	}
}

func reportSize(b *testing.B, path string) {
	info, err := os.Stat(path)
	check(b, err)
	b.ReportMetric(float64(info.Size()>>20), "MiB")
}
