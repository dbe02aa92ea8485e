package simulation

import (
	"fmt"

	"clocksbot/internal/game"
)

// A run is how far a co-op game has come between two boards.
type run struct{ Length, Saves int }

var newRun = run{Saves: 3}

// after returns the run with which the next board begins.
func (r run) after(a attempt, byTwoPlayers bool) run {
	spent := a.score - len(a.rightSteps)
	switch {
	case !a.solved() || a.restarted || spent > r.Saves:
		return newRun
	case !byTwoPlayers:
		return run{r.Length, r.Saves - spent}
	case spent > 0:
		return run{r.Length + 1, r.Saves - spent}
	}
	return run{r.Length + 1, min(r.Saves+1, newRun.Saves)}
}

type recordKey struct {
	Guild   int64
	Variant string
	Length  int
}

// recountRuns checks what each board of a run passed on to the next, and which board first reached each length.
func (s *simulation) recountRuns() {
	authors := map[int64][]int64{}
	for _, step := range s.rows(`SELECT * FROM steps WHERE game_id IN (SELECT id FROM games WHERE run_from <> '') ORDER BY seq`) {
		authors[step.int64("game_id")] = append(authors[step.int64("game_id")], step.int64("user_id"))
	}
	firsts, stored := map[recordKey]int64{}, map[recordKey]int64{}
	for _, r := range s.rows(`SELECT * FROM records`) {
		key := recordKey{r.int64("guild_id"), r.Row["variant"], r.int("length")}
		stored[key] = r.int64("game_id")
		if r.int64("set_at") < s.Now().Add(-29*day).UnixMicro() { // Retention may have deleted its game.
			firsts[key] = stored[key]
		}
	}
	passedOn := map[int64]run{}
	for _, g := range s.rows(`SELECT * FROM games WHERE run_from <> '' ORDER BY acted_at`) {
		id, a, before := g.int64("id"), g.replay(), run{g.int("run_length"), g.int("run_saves")}
		if id > 0 { // A command dealt it.
			passedOn[id] = newRun
		}
		if want, known := passedOn[id]; known {
			expectEqual(s, fmt.Sprint("the run at the start of game ", id), want, before)
		}
		solvers := map[int64]bool{}
		for _, step := range a.rightSteps {
			solvers[authors[id][step]] = true
		}
		key := recordKey{g.int64("guild_id"), g.Row["variant"], before.Length + 1}
		after := before.after(a, len(solvers) > 1)
		if solvers[0] { // Somebody has deleted their data, so the number of players is no longer known.
			after = before.after(a, stored[key] == id)
		} else {
			passedOn[int64(game.Game{Origin: game.Origin{ID: game.ID(id)}}.NextID())] = after
		}
		if after.Length > before.Length && firsts[key] == 0 {
			firsts[key] = id
		}
	}
	expectEqual(s, "the games that set co-op records", firsts, stored)
	s.counts.Records = len(stored)
}
