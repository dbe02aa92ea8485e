// Package game holds the rules: games, races, the daily calendar, streaks,
// points and the timing of daily posts. It does no I/O and reads no clock, and
// a rule returns a new value rather than changing its receiver.
package game
