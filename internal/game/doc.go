// Package game holds the rules: games, races, the daily calendar, streaks, points and the timing of daily posts. It does
// no I/O and reads no clock, and a rule returns a new value instead of changing its receiver.
//
// To deal is to choose a board, and perhaps keys, at random. A ranked game is the one attempt at a daily puzzle that
// earns points, and a rated game is a ladder board. A race's card is its public message.
package game
