package simulation

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// The released data file of format 15 was written on this Monday, after its server's post of 09:00 in UTC had crowned Alice.
const (
	upgradeMonday  = 890
	upgradeChannel = 5
	upgradeRole    = 41
)

// An oldDay is how far a bot of format 15 had got with a Monday when it was stopped.
type oldDay struct {
	stoppedAt time.Duration
	claimed   bool // it had begun to send the post
	arrived   bool // Discord had the post
	settled   bool // it had recorded the post, opened the thread, moved the role and sent Bob's reminder
}

func TestAnUpgradeNeitherRepeatsNorLosesTheDaysWork(t *testing.T) {
	t.Parallel()
	for name, old := range map[string]oldDay{
		"before the post":            {stoppedAt: 8 * time.Hour},
		"down at the post's time":    {stoppedAt: 9*time.Hour + 10*time.Minute},
		"claimed and not sent":       {stoppedAt: 9*time.Hour + 10*time.Minute, claimed: true},
		"sent a moment ago":          {stoppedAt: 9*time.Hour + 5*time.Second, claimed: true, arrived: true},
		"sent and the nonce is gone": {stoppedAt: 9*time.Hour + 10*time.Minute, claimed: true, arrived: true},
		"after the post":             {stoppedAt: 9*time.Hour + 10*time.Minute, claimed: true, arrived: true, settled: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t)
			alice, bob, carol := bottest.User(1, "Alice"), bottest.User(2, "Bob"), bottest.User(3, "Carol")
			old.upgrade(w, alice, bob, carol)

			wantChanges := []string{fmt.Sprint("-", bob.ID), fmt.Sprint("+", alice.ID)}
			if old.settled {
				wantChanges = nil
			}
			for end := onUpgradeDay(day + 10*time.Hour); w.Now().Before(end); w.Advance(20 * time.Minute) {
				w.Check(w.Scheduler.Mend(t.Context()))
			}
			for _, puzzle := range []int{upgradeMonday, upgradeMonday + 1} {
				posts := sentOn(w.Discord, upgradeChannel, puzzle, time.UTC)
				if len(posts) != 1 || posts[0].Thread == "" {
					t.Fatalf("want one post with a thread for puzzle %d, got %+v", puzzle, posts)
				}
			}
			posts := w.Discord.Channel(upgradeChannel, 2)
			bottest.Says(t, posts[0], "**Alice** won last week")
			bottest.Says(t, posts[1], "!won last week")
			for _, u := range []discordtest.User{bob, carol} {
				if sent := remindersOn(w.Discord, u, upgradeMonday); sent != 1 {
					t.Errorf("%s had %d reminders", u.Name, sent)
				}
			}
			if changes := w.Discord.TakeRoleChanges(); !slices.Equal(changes, wantChanges) {
				t.Errorf("the role changed by %v, want %v", changes, wantChanges)
			}
		})
	}
}

func onUpgradeDay(at time.Duration) time.Time { return dateOfPuzzleOne.Add((upgradeMonday-1)*day + at) }

// upgrade puts Discord and a data file in the old bot's state, and starts the present bot on them.
// Bob was the champion before Alice. His reminder is due with the post, and Carol's is due in the evening.
func (old oldDay) upgrade(w *bottest.World, alice, bob, carol discordtest.User) {
	file := storetest.File(w.T)
	data, err := os.ReadFile("../../../store/testdata/format15.db")
	w.Check(err)
	w.Check(os.WriteFile(file, data, 0o600))
	db := storetest.Connect(w.T, file)
	exec := func(format string, values ...any) { storetest.Exec(w.T, db, fmt.Sprintf(format, values...)) }
	postAt := onUpgradeDay(9 * time.Hour)

	w.Advance(onUpgradeDay(min(old.stoppedAt, 9*time.Hour)).Sub(w.Now()))
	w.Discord.SetRole(discordtest.Role{ID: 1, Position: 1, Permissions: discordtest.ManageRoles}, discordtest.Bot(bottest.Guild))
	const reminder = `INSERT INTO reminders VALUES (%d, %d, %d, 'en-US', %d, 889, 0, '', 0, 0, 0)`
	exec(reminder, bob.ID, discordtest.DMChannel(bob), 9*60, postAt.UnixMicro())
	exec(reminder, carol.ID, discordtest.DMChannel(carol), 20*60, onUpgradeDay(20*time.Hour).UnixMicro())
	exec(`INSERT INTO players (user_id, zone) VALUES (%d, 'UTC')`, carol.ID)
	exec(`UPDATE wild_players SET opened = 889 WHERE user_id = %d`, bob.ID) // He has not played today.

	var post game.ID
	if old.arrived {
		post, err = w.App.Post(w.T.Context(), upgradeChannel, "old post", interaction.Message{Content: "**Alice** won last week"})
		w.Check(err)
	}
	if old.settled {
		w.Check(w.App.OpenThread(w.T.Context(), upgradeChannel, post, "Spoilers"))
		_, err = w.App.Post(w.T.Context(), game.ChannelID(discordtest.DMChannel(bob)), "old reminder", interaction.Message{Content: "This is your reminder"})
		w.Check(err)
		w.Discord.SetRole(discordtest.Role{ID: upgradeRole}, alice)
		exec(`UPDATE server_news SET message_id = %d`, post)
		exec(`UPDATE reminders SET claimed = 890, ignored = 1, due_at = %d WHERE user_id = %d`, postAt.Add(day).UnixMicro(), bob.ID)
	} else {
		w.Discord.SetRole(discordtest.Role{ID: upgradeRole}, bob)
		exec(`UPDATE servers SET post_claimed = 889, post_due_at = %d WHERE post_channel_id <> 0`, postAt.UnixMicro())
		exec(`UPDATE server_news SET sent_day = 889, sent_previous = 888, message_id = 0, role_week = 883, role_due_at = %d`, postAt.UnixMicro())
		exec(`UPDATE role_grants SET user_id = %d, week = 883`, bob.ID)
	}
	switch {
	case !old.claimed:
		exec(`DELETE FROM champions; DELETE FROM contests WHERE since = 883`)
	case !old.settled:
		exec(`UPDATE servers SET post_claimed = 890, post_claimed_at = %d, post_due_at = %d WHERE post_channel_id <> 0`,
			postAt.UnixMicro(), postAt.Add(15*time.Second).UnixMicro())
	}

	w.Advance(onUpgradeDay(old.stoppedAt).Sub(w.Now()))
	w.Location = restored(w, file)
	// The old bot had left this record, which tells an upgrade from a restore.
	storetest.Exec(w.T, storetest.Connect(w.T, w.Location), `INSERT INTO served_applications VALUES (`+discordtest.ApplicationID+`)`)
	w.Restart()
}
