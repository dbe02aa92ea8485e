package commands

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
)

// A feature is one thing that the bot does, with every way in to it.
type feature struct {
	commands []command
	buttons  buttons
	redraws  redraws
}

// A handler may return both a response and an error. The pressed message is then redrawn, and the refusal is shown too.
type handler func(context.Context, *call) (interaction.Response, error)

type route struct {
	handle handler
	// skipsMembership is set if using the route should not record the asker as a member of the server.
	skipsMembership bool
	// skipsLook saves loading the asker's style. It suits a handler that draws only a
	// game, because a game is loaded with its owner's style.
	skipsLook bool
	// lost, if set, is called when the reply never reached Discord, to undo or note what the player did not see.
	lost func(context.Context, *call) error
}

type command struct {
	interaction.Command
	route
	suggesters map[string]handler // by the name of their option
}

type buttons map[interaction.Verb]route

// redraws holds, for each topic, the function that draws a live message again from its subject's present state.
type redraws map[live.Topic]func(context.Context, live.Stamp) (interaction.Message, live.Stamp, error)

func (b *Bot) define(name, description string, handle handler, options ...option) command {
	cmd := command{
		Command:    interaction.Command{Name: name, Description: b.catalog.Everywhere(description)},
		route:      route{handle: handle},
		suggesters: map[string]handler{},
	}
	for _, o := range options {
		if o.Autocomplete = o.suggest != nil; o.Autocomplete {
			cmd.suggesters[o.Name] = o.suggest
		}
		cmd.Options = append(cmd.Options, o.Option)
	}
	return cmd
}

// defineGame defines a command that help lists among the games.
func (b *Bot) defineGame(name, description string, handle handler, options ...option) command {
	cmd := b.define(name, description, handle, options...)
	cmd.Game = true
	return cmd
}

// routes holds the commands, buttons and redraws of all features together.
type routes feature

// gather fails unless each command, verb and topic has exactly one handler.
func gather(features []feature) (routes, error) {
	all := routes{buttons: buttons{}, redraws: redraws{}}
	var names []string
	var verbs []interaction.Verb
	var topics []live.Topic
	for _, f := range features {
		for _, cmd := range f.commands {
			names = append(names, cmd.Name)
		}
		verbs, topics = slices.AppendSeq(verbs, maps.Keys(f.buttons)), slices.AppendSeq(topics, maps.Keys(f.redraws))
		all.commands = append(all.commands, f.commands...)
		maps.Copy(all.buttons, f.buttons)
		maps.Copy(all.redraws, f.redraws)
	}
	return all, errors.Join(eachOnce("command", names, names), eachOnce("button", interaction.Verbs(), verbs), eachOnce("topic", live.Topics(), topics))
}

func eachOnce[T ~string](what string, wanted, handled []T) error {
	counts := map[T]int{}
	for _, name := range handled {
		counts[name]++
	}
	for _, name := range wanted {
		if counts[name] != 1 {
			return fmt.Errorf("the %s %q has %d handlers", what, name, counts[name])
		}
	}
	return nil
}
