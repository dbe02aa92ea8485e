package simulation

import (
	"maps"
	"slices"

	"clocksbot/internal/interaction"
)

// shown remembers every control that the bot has ever drawn, since a player may press it at any later time.
type shown struct {
	audiences map[string]audience // by the id of a message
	known     map[[2]string]bool  // by the ids of a message and a control
	byVerb    map[interaction.Verb][]control
}

// An audience is those who can see a message.
type audience struct {
	place  *place
	reader *player // nil unless the message is private
}

func newShown() shown {
	return shown{audiences: map[string]audience{}, known: map[[2]string]bool{}, byVerb: map[interaction.Verb][]control{}}
}

// noteDrawings notes what the bot has just drawn. New private messages belong to the asker.
// Players are curious: they soon press any verb that the bot has never accepted yet.
func (s *simulation) noteDrawings(asker *player) {
	for _, m := range s.Discord.TakeDrawings() {
		if _, known := s.shown.audiences[m.ID]; !known {
			seenBy := audience{place: s.placesWhere(func(p *place) bool { return p.channel == m.Channel })[0]}
			if m.Private {
				seenBy.reader = asker
			}
			s.shown.audiences[m.ID] = seenBy
		}
		for _, c := range controlsOn(m) {
			if key := [2]string{m.ID, c.id}; !s.shown.known[key] {
				s.shown.known[key] = true
				s.shown.byVerb[c.verb()] = append(s.shown.byVerb[c.verb()], c)
				s.tryIfUnused(c)
			}
		}
	}
}

func (s *simulation) tryIfUnused(c control) {
	unused := func() bool { return s.accepted[string(c.verb())] == 0 }
	if unused() {
		s.soon(func() {
			if unused() {
				s.press(s.viewerOf(c), c)
			}
		})
	}
}

func (s *simulation) viewerOf(c control) seat {
	seenBy := s.shown.audiences[c.message]
	if seenBy.reader != nil {
		return seat{seenBy.reader, seenBy.place}
	}
	return s.somebodyIn(seenBy.place)
}

// pressAnythingEverShown gives each verb the same chance. The control is a recent one or one of any age,
// and may be gone from its message by now.
func (s *simulation) pressAnythingEverShown() {
	const recent = 5
	controls := s.shown.byVerb[pick(s.dice, slices.Sorted(maps.Keys(s.shown.byVerb)))]
	if s.chance(0.5) {
		controls = controls[max(0, len(controls)-recent):]
	}
	c := pick(s.dice, controls)
	s.press(s.viewerOf(c), c)
}

// checkCoverage fails unless the bot has accepted each of its commands and each verb at least once, and a run has set a record.
func (s *simulation) checkCoverage() {
	if s.counts.Records == 0 {
		s.T.Error("no co-op run set a record")
	}
	for _, command := range s.Bot.Definitions().List {
		if s.accepted[command.Name] == 0 {
			s.T.Errorf("the command %q was never accepted: its options may need better values in commands_test.go", command.Name)
		}
	}
	for _, verb := range interaction.Verbs() {
		if s.accepted[string(verb)] == 0 {
			s.T.Errorf("the verb %q was shown %d times and never accepted: it may need a scene in scenes_test.go", verb, len(s.shown.byVerb[verb]))
		}
	}
}
