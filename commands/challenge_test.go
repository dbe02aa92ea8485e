package commands_test

import (
	"slices"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// challengeOverPar has Alice solve a practice game with one wrong press, and post it. It also returns her board as it was dealt.
func challengeOverPar(w *bottest.World, options ...string) (card, dealt discordtest.Message) {
	w.T.Helper()
	dealt = w.Run(alice, "clocks play", options...)
	w.Advance(42 * time.Second)
	end := w.Solve(alice, w.Press(alice, dealt, bottest.Wasted(w.T, dealt), "Undo"))
	return w.Open(alice, end, "Challenge"), dealt
}

func TestAChallengeIsBeatenTheNextMorning(t *testing.T) {
	w := start(t)
	card, dealt := challengeOverPar(w, "variant:wild")
	publicly(t, card, "Challenge · Wild · easy", "🥇 **Alice**", "0:42.")

	cardAfter(w, card, 20*time.Hour)
	w.Restart()
	own := w.Open(bob, card, "Join")
	privately(t, own, "Challenge", dealt.Content, "Score 0")
	if got, want := bottest.Keypad(t, own).String(), bottest.Keypad(t, dealt).String(); got != want {
		t.Errorf("Bob has the keys %s, and Alice had %s", got, want)
	}
	says(t, w.Discord.Current(card), "Playing: Bob")
	w.Advance(time.Minute)
	end := w.Solve(bob, own)
	says(t, end, "Time 1:00.", "So far you are in place 1 of 2")
	privately(t, w.Open(bob, end, "Why?"), "shortest solution")
	says(t, cardAfter(w, card, time.Second), "🥇 **Bob**", "🥈 **Alice**")

	says(t, cardAfter(w, card, 5*time.Hour), "Joining ends") // Its token has expired.
	privately(t, w.Open(carol, card, "Join"), "Joining has ended for this challenge")
	closed := w.Discord.Current(card)
	says(t, closed, "challenge is over, and **Bob** has won", "🥇 **Bob**")
	privately(t, w.Open(bob, closed, "Review"), "You came in place 1 of 2")
	publicly(t, w.Open(carol, closed, "Rematch"), "Challenge · Wild · easy", "**Carol** has posted")
}

func TestEachPlayerOfAChallengeHasTenMinutes(t *testing.T) {
	w := start(t)
	card := w.Run(inGroupDM(alice, 0), "clocks challenge")
	publicly(t, card, "Challenge · medium", "Nobody has joined")
	w.SetTime("2026-06-02T11:59:00Z")
	own := w.Open(inGroupDM(bob, 0), card, "Join")
	says(t, cardAfter(w, own, 9*time.Minute), countdown(t, "2026-06-02T12:09:00Z"), "to go")
	says(t, w.Discord.Current(card), "Nobody else can join")
	says(t, cardAfter(w, own, time.Minute), "time ran out")
	says(t, w.Discord.Current(card), "challenge is over", "Not solved: Bob")
}

func TestChallengeIsOfferedOnlyAfterAFairFirstAttempt(t *testing.T) {
	t.Parallel()
	type opening = func(*bottest.World, discordtest.User) discordtest.Message
	for name, tc := range map[string]struct {
		begin   opening
		offered bool
	}{
		"practice":       {byCommand("clocks play"), true},
		"a past puzzle":  {byCommand("clocks daily", "puzzle:1"), true},
		"a ladder board": {byCommand("clocks ladder"), true},
		"after a hint": {offered: true, begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
			return w.Press(u, w.Run(u, "clocks play"), "Hint")
		}},
		"a typed board":                   {begin: byCommand("clocks play", sample)},
		"the daily":                       {begin: byCommand("clocks daily")},
		"a past puzzle that still counts": {begin: byCommand("clocks daily", "puzzle:882")},
		"a lesson":                        {begin: kindCases[game.Lesson].begin},
		"a race":                          {begin: kindCases[game.Racing].begin},
		"a challenge":                     {begin: kindCases[game.Challenged].begin},
		"after Retry": {begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
			return w.Open(u, w.Press(u, w.Run(u, "clocks play"), "Give up", "Give up"), "Retry")
		}},
		"after Restart": {begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
			return w.Press(u, w.Run(u, "clocks play"), "1", "Give up", "Restart")
		}},
		"after Ask the channel": {begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
			m := w.Run(u, "clocks play")
			w.Open(u, w.Press(u, m, "Give up"), "Ask the channel")
			return m
		}},
		"a past puzzle that was played as a daily": {begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
			solveDaily(w, u)
			w.Advance(5 * day)
			return w.Run(u, "clocks daily", "puzzle:883")
		}},
		"a past puzzle for the second time": {begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
			w.Press(u, w.Run(u, "clocks daily", "puzzle:1"), "Give up", "Give up")
			return w.Run(u, "clocks daily", "puzzle:1")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			m := tc.begin(w, alice)
			end := w.Solve(alice, m)
			if _, offered := end.Button("Challenge"); offered != tc.offered {
				t.Fatalf("is Challenge offered? %v", offered)
			}
			if tc.offered {
				publicly(t, w.Open(alice, end, "Challenge"), "🥇 **Alice**")
			} else {
				refuses(w, w.Discord.PressID(alice, m, toolOf(t, m, interaction.VerbChallenge)), "can no longer be posted")
			}
		})
	}
}

func TestChallengeNeedsASolvedBoardAndSomebodyToSeeIt(t *testing.T) {
	w := start(t)
	gaveUp := w.Press(alice, w.Run(alice, "clocks play"), "Give up", "Give up")
	alone := w.Solve(inDM(alice), w.Run(inDM(alice), "clocks play"))
	for _, end := range []discordtest.Message{gaveUp, alone} {
		if _, offered := end.Button("Challenge"); offered {
			t.Errorf("Challenge is offered on:\n%s", end.Text())
		}
	}
}

func TestTwelvePressesOfChallengePostOnceInEachChannel(t *testing.T) {
	onOneBotAndOnTwo(t, func(t *testing.T, w *bottest.World, send sender) {
		end := w.Solve(alice, w.Run(alice, "clocks play"))
		w.Advance(time.Minute)
		press := func(u discordtest.User) *discordtest.Interaction { return w.Discord.Press(u, end, "Challenge") }
		says(t, onlyPublic(t, send(forEach(slices.Repeat([]discordtest.User{alice}, 12), press)...)), "🥇 **Alice**")
		expectRaces(w, 1)

		w.Advance(time.Minute)
		refuses(w, press(alice), "here already")
		publicly(t, w.Open(inServer(alice, 1), end, "Challenge"), "🥇 **Alice**")
		expectRaces(w, 2)
	})
}

func TestNoPublicMessageShowsAChallengesBoardOrSolution(t *testing.T) {
	w := start(t)
	card, dealt := challengeOverPar(w)
	hidesAll := func(m discordtest.Message) {
		t.Helper()
		publicly(t, m, "!solution", "!```", "!🕛", "!🕒", "!🕕", "!🕘")
		if m.Content != "" || len(m.Files) > 0 {
			t.Errorf("the card has %d files and the content %q", len(m.Files), m.Content)
		}
	}
	hidesAll(card)
	w.Solve(bob, w.Open(bob, card, "Join"))
	hidesAll(cardAfter(w, card, time.Second))
	for _, u := range []discordtest.User{alice, bob} {
		privately(t, w.Run(u, "clocks solve", "board:"+dealt.Content), "Only you")
		refuses(w, w.Discord.Command(u, "clocks coop", "board:"+dealt.Content), "open race or challenge")
	}

	w.Advance(day - time.Minute)
	w.Open(carol, card, "Join")
	for _, phase := range []string{"Nobody else can join", "challenge is over"} {
		current := cardAfter(w, card, 6*time.Minute)
		says(t, current, phase)
		hidesAll(current)
	}
}

func TestGivingUpAChallengeShowsNoSolutionUntilItCloses(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks challenge")
	own := w.Open(bob, card, "Join")
	end := w.Press(bob, own, "Give up", "Give up")
	says(t, end, "Others can still play", "!shortest")

	w.Advance(23 * time.Hour)
	says(t, w.Press(bob, end, "Review"), "!shortest")
	says(t, w.Open(bob, card, "Join"), "Gave up", "!shortest")
	refusesReview(t, w, bob, own, "still play this board")
	refuses(w, w.Discord.Command(bob, "clocks solve", "board:"+own.Content), "spoil a challenge")

	w.Advance(time.Hour)
	says(t, w.Press(bob, end, "Review"), "shortest solution")
	privately(t, w.Open(bob, end, "Why?"), own.Content, "shortest solution")
}

func TestAChallengeIsNoRaceWon(t *testing.T) {
	w := start(t)
	card, _ := challengeOverPar(w)
	w.Solve(bob, w.Open(bob, card, "Join"))
	cardAfter(w, card, 25*time.Hour)
	expectRow(w, "races challenge=1 settled=1")
	for _, u := range []discordtest.User{alice, bob} {
		if won, err := w.Store.RacesWon(t.Context(), game.UserID(u.ID)); won != 0 || err != nil {
			t.Errorf("%s has won %d races, %v", u.Name, won, err)
		}
	}
}

func TestAnOpenChallengeMakesSolvePrivateOnlyInItsOwnServer(t *testing.T) {
	w := start(t)
	_, dealt := challengeOverPar(w)
	board := "board:" + dealt.Content
	privately(t, w.Run(carol, "clocks solve", board), "Shortest solution", "Only you")
	publicly(t, w.Run(inServer(carol, 1), "clocks solve", board), "Shortest solution")
	publicly(t, w.Run(inGroupDM(carol, 0), "clocks solve", board), "Shortest solution")
	w.Advance(day)
	publicly(t, w.Run(carol, "clocks solve", board), "Shortest solution")
}

func TestAChallengeSurvivesCrashesReplicasAndExpiredTokens(t *testing.T) {
	w := start(t)
	solved := w.Solve(alice, w.Run(alice, "clocks play"))
	loseAnswer(w, w.Discord.Press(alice, solved, "Challenge"))
	w.Restart()
	card := w.Open(alice, solved, "Challenge")

	cardAfter(w, card, time.Hour)
	crashDuring(w, w.Discord.Press(bob, card, "Join"))
	says(t, cardAfter(w, card, time.Second), "!Bob") // Its token has expired.
	send := twoReplicas(w)
	joins := send(w.Discord.Press(bob, card, "Join"), w.Discord.Press(carol, card, "Join"))
	says(t, cardAfter(w, card, time.Second), "Playing: Bob, Carol")

	own := joins[0].Messages[0]
	keys := bottest.Needed(t, own)
	for _, key := range keys[:len(keys)-1] {
		own = *send(w.Discord.Press(bob, own, key))[0].Update
	}
	crashDuring(w, w.Discord.Press(bob, own, keys[len(keys)-1]))
	says(t, cardAfter(w, card, time.Second), "🥈 **Bob**", "Playing: Carol")
	says(t, *send(w.Discord.Press(bob, own, keys[len(keys)-1]))[0].Update, "Solved at par", "place 2 of 3")

	says(t, cardAfter(w, card, day), "Playing: Carol")
	send(w.Discord.Press(admin, card, "Join"))
	says(t, w.Discord.Current(card), "challenge is over", "🥇 **Alice**", "🥈 **Bob**", "Not solved: Carol")
}
