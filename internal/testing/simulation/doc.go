// Package simulation is a test in which simulated players use the whole bot for weeks, while
// interactions are delivered twice, answers are lost and the bot is restarted. After each day, what
// the bot has added up must equal a recount from the raw results.
//
// Three smaller tests check timed work by what reaches Discord: under every kind of fault, with
// two replicas that are killed in turn, and across an upgrade.
//
// The players never read a message's words. They go by button ids, the store and the solver.
// A seed decides everything, so a failure can be repeated. CONTRIBUTING.md says how to run and extend it.
package simulation
