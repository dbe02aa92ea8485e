package commands_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"clocksbot/solver"
)

func TestCheckReadsWhatSolvePrints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	w := start(t)
	for _, dress := range []func(){func() {}, w.UploadEmojis} {
		dress()
		for i, locale := range locales(t) {
			for j := range 6 {
				u := alice
				u.ID, u.Locale = int64(9000+10*i+j), locale
				b := solver.Solved
				if j > 0 {
					b = solver.Board(random.IntN(int(solver.BoardCount)))
				}
				solved := w.Run(u, "clocks solve", "board:"+b.String(), "private:true")
				text := solved.Embeds[0].Description
				boards := []string{solved.Content}
				if parts := strings.Split(text, "```"); len(parts) > 1 {
					boards = append(boards, parts[1])
				}
				for _, board := range boards {
					says(t, w.Run(u, "clocks check", "board:"+board, "moves:"+text[strings.LastIndex(text, "\n")+1:]), "✅", "!❌")
				}
			}
		}
	}
}

func TestCheckShowsTheMovesAsRead(t *testing.T) {
	w := start(t)
	says(t, w.Run(alice, "clocks check", sample, "moves:1×2 4 ADG"), "Read as: `1 1 4`")
	says(t, w.Run(alice, "clocks check", sample, "moves:"+strings.Repeat("1x9 ", 10)), "1 1 …`")
}

func TestCheckReadsTheBotsOwnPastedReply(t *testing.T) {
	w := start(t)
	for _, pasted := range []string{"Par 4 Moves: 4 5 8 9", "**Par 4** Moves: `4 5 8 9`", "Shortest solution Par 4 Moves: 4 5 8 9"} {
		says(t, w.Run(alice, "clocks check", sample, "moves:"+pasted), "Read as: `4 5 8 9`", "They solve")
	}
}
