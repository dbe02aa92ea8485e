package game

import "slices"

// A Credit is one player's part in a co-op game.
type Credit struct {
	Person
	Helpful, Wasted int
}

// Credits lists everyone who acted in a co-op game, the most helpful first.
func (g Game) Credits() []Credit {
	var credits []Credit
	marks := g.Marks()
	for i, author := range g.Authors[:min(len(marks), len(g.Authors))] {
		at := slices.IndexFunc(credits, func(c Credit) bool { return c.ID == author.ID })
		if at < 0 {
			at, credits = len(credits), append(credits, Credit{Person: author})
		}
		if marks[i] == MarkCloser {
			credits[at].Helpful++
		}
		if marks[i] == MarkWasted {
			credits[at].Wasted++
		}
	}
	slices.SortStableFunc(credits, func(a, b Credit) int { return b.Helpful - a.Helpful })
	return credits
}
