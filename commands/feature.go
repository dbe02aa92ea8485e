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

// A handler may return a response with its error, to redraw as well as refuse.
type handler func(context.Context, *call) (interaction.Response, error)

type route struct {
	handle handler
	// skipsMembership keeps a success from noting the asker as a member of the server.
	skipsMembership bool
	// skipsLook leaves the call's printers in the text look, for a handler that draws only a game, which brings its own.
	skipsLook bool
	// lost, if set, undoes what must not stand when the answer never arrived.
	lost func(context.Context, *call) error
}

type command struct {
	interaction.Command
	route
	suggesters map[string]handler // by the name of their option
}

type buttons map[interaction.Verb]route

// redraws draw a live message as its subject stands now, given the stamp of what it shows.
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

// routes are all the features as one.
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
