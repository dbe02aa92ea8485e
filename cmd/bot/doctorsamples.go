package main

import (
	"math/rand/v2"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

// A sampleMessage is a message of one kind, drawn by the code that draws it for players.
type sampleMessage struct {
	name    string
	message interaction.Message
}

// sampleMessages leaves out the drawn game if the assets have no emojis. Its games are never stored.
func (e *examination) sampleMessages() ([]sampleMessage, error) {
	assets := e.app.Assets()
	now := time.Now()
	twelveKeys, err := game.Tangle.Deal(game.Easy, rand.IntN, now)
	if err != nil {
		return nil, err
	}
	view := func(deal game.Deal) render.GameView {
		return render.GameView{Game: deal.Begin(game.Origin{ID: game.IDAt(now), StartedAt: now}, game.Practice), Now: now}
	}
	const locale = "en-US"
	look, classic := render.Look{Assets: assets, Files: true}, view(game.Deal{Board: solver.Sample})
	drawn, text := e.catalog.In(locale).With(look), e.catalog.In(locale).With(look.AsText())
	samples := []sampleMessage{
		{"a game in text", text.Game(classic)},
		{"a picture", drawn.Solution(render.SolveView{Board: solver.Sample, Notation: solver.Hours, Steps: true})},
		{"a menu", drawn.Help(1, e.definitions.List, locale)},
		{"a game with twelve keys", drawn.Game(view(twelveKeys))},
	}
	if assets.Emojis != nil {
		samples = append(samples, sampleMessage{"a drawn game", drawn.Game(classic)})
	}
	return samples, nil
}
