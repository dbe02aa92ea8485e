package store_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/storetest"
)

func TestADeletedNameIsInNoFileWhileTheStoreIsStillOpen(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), storetest.File(t)
	s := storetest.Open(t, path)
	nameOf := func(id game.UserID) string { return fmt.Sprintf("Player number %d.", id) }
	for n := range game.UserID(300) {
		id := 1 + n*7%300
		check(t, s.RememberMember(ctx, 1, game.Person{ID: id, Name: nameOf(id)}))
	}
	for id := game.UserID(1); id <= 300; id += 3 {
		check(t, s.DeletePlayer(ctx, id, time.Now()))
		onDisk := append(readFile(t, path), readFile(t, path+"-wal")...)
		if bytes.Contains(onDisk, []byte(nameOf(id))) || !bytes.Contains(onDisk, []byte(nameOf(id+1))) {
			t.Fatalf("after deleting player %d, their name is on disk or the next player's is not", id)
		}
	}
}

func TestChampionsAreForgottenAfterTwoWeeksOrTwoMonths(t *testing.T) {
	t.Parallel()
	location := storetest.Location(t)
	s, db := storetest.Open(t, location), storetest.Connect(t, location)
	const june = 883 // Monday 1 June 2026
	for _, period := range []string{"week", "month"} {
		storetest.Exec(t, db, fmt.Sprintf(`INSERT INTO contests VALUES (1, '%[1]s', %[2]d, 10, 0, 0); INSERT INTO champions VALUES (1, '%[1]s', %[2]d, 7)`, period, june))
	}
	for _, tc := range []struct{ days, left int }{{20, 2}, {21, 1}, {91, 1}, {92, 0}} {
		check(t, s.PurgeGames(t.Context(), time.Date(2026, 6, 1+tc.days-30, 12, 0, 0, 0, time.UTC)))
		if rows := storetest.Dump(t, location); len(rows["champions"]) != tc.left || len(rows["contests"]) != tc.left {
			t.Errorf("after %d days there are %v and %v", tc.days, rows["champions"], rows["contests"])
		}
	}
}
