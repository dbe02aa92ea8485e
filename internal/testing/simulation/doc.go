// Package simulation tests the whole bot over weeks of simulated time. A seed decides everything, so a failure can be repeated.
//
// # Weeks of play
//
// Thirty simulated players use every command and button, while interactions are delivered twice, answers are lost,
// data is deleted and the bot is restarted. After each day, the bot's times, totals and ranks must equal a recount of
// the stored games. The players never read a message's words. They go by button ids, the store and the solver.
//
//	go test ./internal/testing/simulation -run WeeksOfPlay -v -timeout 0 -days 90 -seed 7
//
// When you add a feature, extend:
//   - typedValues, for an option that takes free text;
//   - scenes, for a button that is seldom shown;
//   - replay, for a new kind of step in a game;
//   - recount, for a total that the bot keeps. It must not call the bot's own code.
//
// # Timed work
//
// In two small servers, requests fail with 429, 502, 503 or 504 for most of each day, half of them after they have taken effect.
// The bot's clock jumps, backups are restored, and players are hidden, unlisted and deleted, even in the middle of a request.
// Each evening the faults stop, and the posts, threads, roles and reminders on the fake Discord must then be right.
//
//	go test ./internal/testing/simulation -run PutsItselfRight -timeout 0 -parallel 8 -seed 1 -seeds 50 -days 60
//
// Two smaller tests kill one of two replicas at each step of its work, and upgrade a data file in the middle of a day.
package simulation
