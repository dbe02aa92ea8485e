package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// A handler may return both a response and an error. The pressed message is then redrawn, and the refusal is shown too.
type handler func(*Bot, context.Context, *call) (interaction.Response, error)

// A route says how a command or a button is answered.
type route struct {
	handle handler
	// skipsMembership is set if using the route must not record the asker as a member of the server.
	skipsMembership bool
	// skipsStyle saves loading the asker's style, for a handler that draws only a game. A game is loaded with its owner's.
	skipsStyle bool
	// lost, if set, is called when the reply never reached Discord, to undo or note what the player did not see.
	lost func(*Bot, context.Context, *call) error
}

// A command is a slash command, or an entry of the message menu. Those under /clocks-admin need Manage Server.
type command struct {
	name        string
	description string // the id of a message
	handle      handler
	options     []option
	isGame      bool // help lists it among the games
	isMenu      bool
	// skipsMembership is as in route.
	skipsMembership bool
}

// commandTable lists the commands in the order that Discord offers them.
func commandTable() []command {
	var (
		board      = text("board", "option.board").required()
		ownBoard   = text("board", "option.own_board")
		keys       = text("keys", "option.keys")
		private    = flag("private", "option.private")
		member     = typed(interaction.UserOption, "user", "option.member").required()
		difficulty = choice("difficulty", "option.difficulty", game.Difficulties()...)
		raceLevel  = choice("difficulty", "option.race_difficulty", game.Difficulties()...)
		notation   = choice("notation", "option.notation", solver.Hours.String(), solver.Turns.String())
		variant    = choice("variant", "option.variant", "classic", "wild", "tangle")
		daily      = choice("variant", "option.variant", "classic", "wild")
		timezone   = text("timezone", "option.timezone").suggestedBy((*Bot).suggestZones)
	)
	return []command{
		{name: "clocks daily", description: "command.daily", handle: (*Bot).daily, isGame: true,
			options: []option{text("puzzle", "option.puzzle"), daily}},
		{name: "clocks play", description: "command.play", handle: (*Bot).play, isGame: true,
			options: []option{difficulty, ownBoard, variant, keys}},
		{name: "clocks learn", description: "command.learn", handle: (*Bot).learn, isGame: true},
		{name: "clocks ladder", description: "command.ladder", handle: (*Bot).ladder, isGame: true},
		{name: "clocks sprint", description: "command.sprint", handle: (*Bot).sprint, isGame: true,
			options: []option{daily}},
		{name: "clocks coop", description: "command.coop", handle: (*Bot).coop, isGame: true,
			options: []option{difficulty, ownBoard, variant, keys}},
		{name: "clocks race", description: "command.race", handle: (*Bot).race, isGame: true,
			options: []option{raceLevel, variant, number("rounds", "option.rounds", game.MaxRounds)}},
		{name: "clocks challenge", description: "command.challenge", handle: (*Bot).challenge, isGame: true,
			options: []option{raceLevel, variant}},
		{name: "clocks resume", description: "command.resume", handle: (*Bot).resume, isGame: true},

		{name: "clocks solve", description: "command.solve", handle: (*Bot).solve,
			options: []option{board, notation, flag("steps", "option.steps"), private, keys, flag("explain", "option.explain")}},
		{name: "clocks check", description: "command.check", handle: (*Bot).check,
			options: []option{board, text("moves", "option.moves").required(), notation, keys}},
		{name: "clocks hint", description: "command.hint", handle: (*Bot).hint,
			options: []option{text("board", "option.hint_board"), notation, keys}},
		{name: "clocks stats", description: "command.stats", handle: (*Bot).stats,
			options: []option{typed(interaction.UserOption, "user", "option.user"), private, daily}},
		{name: "clocks leaderboard", description: "command.leaderboard", handle: (*Bot).leaderboard,
			options: []option{choice("view", "option.view", game.Views()...), private, daily, flag("previous", "option.previous")}},
		{name: "clocks settings", description: "command.settings", handle: (*Bot).settings,
			options: []option{
				timezone, flag("listed", "option.listed"),
				choice("style", "option.style", picturesStyle, textStyle), text("remind", "option.remind"),
			}},
		{name: "clocks privacy", description: "command.privacy", handle: (*Bot).privacy, skipsMembership: true},
		{name: "clocks help", description: "command.help", handle: (*Bot).help},
		{name: "Solve clocks", description: "command.menu", handle: (*Bot).solveMessage, isMenu: true},

		{name: "clocks-admin timezone", description: "command.timezone", handle: (*Bot).serverZone,
			options: []option{timezone.required()}},
		{name: "clocks-admin schedule", description: "command.schedule", handle: (*Bot).schedule,
			options: []option{
				typed(interaction.ChannelOption, "channel", "option.channel").required(), text("time", "option.time").required(),
				typed(interaction.RoleOption, "role", "option.role"), flag("thread", "option.thread"),
			}},
		{name: "clocks-admin preview", description: "command.preview", handle: (*Bot).preview},
		{name: "clocks-admin status", description: "command.status", handle: (*Bot).status},
		{name: "clocks-admin off", description: "command.off", handle: (*Bot).off},
		{name: "clocks-admin champion", description: "command.champion", handle: (*Bot).champion,
			options: []option{typed(interaction.RoleOption, "role", "option.champion_role")}},
		{name: "clocks-admin hide", description: "command.hide", handle: setHidden(true), options: []option{member}},
		{name: "clocks-admin show", description: "command.show", handle: setHidden(false), options: []option{member}},
	}
}

// buttonTable has the route of every verb.
func buttonTable() map[interaction.Verb]route {
	// A private game recorded its player as a member when it was opened, and act records those who press in a shared one.
	inGame := func(handle handler) route {
		return route{handle: handle, skipsMembership: true, skipsStyle: true, lost: (*Bot).markUnshown}
	}
	return map[interaction.Verb]route{
		interaction.VerbMove:      inGame((*Bot).press),
		interaction.VerbUndo:      inGame(tool(game.Undo)),
		interaction.VerbHint:      inGame((*Bot).askForHint),
		interaction.VerbTakeHint:  inGame(tool(game.Hint)),
		interaction.VerbLastHint:  inGame(tool(game.Hint)),
		interaction.VerbNextBoard: inGame((*Bot).nextBoard),
		interaction.VerbCross:     inGame((*Bot).crossOut),
		interaction.VerbRestart:   inGame(tool(game.Restart)),
		interaction.VerbGiveUp:    inGame((*Bot).askToGiveUp),
		interaction.VerbConfirm:   inGame(tool(game.GiveUp)),
		interaction.VerbCancel:    inGame((*Bot).showAgain),
		interaction.VerbShow:      inGame((*Bot).showAgain),

		interaction.VerbWhy:       {handle: (*Bot).why},
		interaction.VerbWhyPage:   {handle: (*Bot).why},
		interaction.VerbRetry:     {handle: (*Bot).retry},
		interaction.VerbResume:    {handle: (*Bot).resume},
		interaction.VerbAsk:       {handle: (*Bot).askChannel, lost: (*Bot).releaseShare},
		interaction.VerbChallenge: {handle: (*Bot).postChallenge, lost: (*Bot).releaseShare},
		interaction.VerbShare:     {handle: (*Bot).share, lost: (*Bot).releaseShare},

		interaction.VerbExplain:     {handle: (*Bot).explain},
		interaction.VerbExplainPage: {handle: (*Bot).explain},
		interaction.VerbPlayIt:      {handle: (*Bot).playIt},
		interaction.VerbShowAnswer:  {handle: (*Bot).showAnswer},

		interaction.VerbDaily:   {handle: (*Bot).daily},
		interaction.VerbPuzzle:  {handle: (*Bot).pastPuzzle},
		interaction.VerbPlay:    {handle: (*Bot).play},
		interaction.VerbLearn:   {handle: (*Bot).lesson},
		interaction.VerbLessons: {handle: (*Bot).learn},
		interaction.VerbCourse:  {handle: (*Bot).course},
		interaction.VerbLadder:  {handle: (*Bot).ladder},
		interaction.VerbSprint:  {handle: (*Bot).sprint},

		interaction.VerbCoop:    {handle: (*Bot).coop},
		interaction.VerbRace:    {handle: (*Bot).race},
		interaction.VerbMatch:   {handle: (*Bot).race},
		interaction.VerbRound:   {handle: (*Bot).nextRace},
		interaction.VerbRematch: {handle: (*Bot).nextRace},
		interaction.VerbJoin:    {handle: (*Bot).joinRace},
		interaction.VerbEnd:     {handle: (*Bot).endRace},

		interaction.VerbHelp:     {handle: (*Bot).turnHelp},
		interaction.VerbStats:    {handle: (*Bot).stats},
		interaction.VerbView:     {handle: (*Bot).turnPage},
		interaction.VerbPage:     {handle: (*Bot).turnPage},
		interaction.VerbPostHere: {handle: (*Bot).postHere},

		interaction.VerbStopReminders: {handle: (*Bot).stopReminders, skipsMembership: true},
		interaction.VerbExport:        {handle: (*Bot).export, skipsMembership: true},
		interaction.VerbDelete:        {handle: (*Bot).askToDelete, skipsMembership: true},
		interaction.VerbErase:         {handle: (*Bot).erase, skipsMembership: true},
		interaction.VerbKeep:          {handle: (*Bot).keep, skipsMembership: true},
	}
}
