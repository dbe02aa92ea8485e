package render

import (
	"cmp"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// News shows a server's daily post: its champions and milestones, how yesterday went, and today's two puzzles.
func (p *Printer) News(post news.Post) interaction.Message {
	m := p.card("", interaction.Embed{
		Title:       dotted(p.puzzleName(game.Classic, post.Day), p.date(post.Day)),
		Description: paragraphs(p.headlines(post.Trimmed()), p.yesterday(post), p.today(post)),
		Color:       blue,
	}, p.dailyButton(), p.wildButton(), p.learnButton())
	if post.Ping != 0 {
		m.Content, m.Ping = roleMention(post.Ping), post.Ping
	}
	return m
}

// ThreadName names the thread under the post of a day.
func (p *Printer) ThreadName(day game.Puzzle) string {
	return p.Text("post.thread", Vars{"Number": num(day)})
}

func (p *Printer) headlines(post news.Post) string {
	var text []string
	for _, c := range post.Champions {
		line := p.count("post."+string(c.View), c.Count, Vars{"Names": p.names(c.Names()), "Points": p.count("common.points", c.Points, nil)})
		if c.OnTime {
			line += " " + p.Text("post.on_time", nil)
		}
		text = append(text, line)
	}
	var runs []string
	for _, record := range post.Records {
		runs = append(runs, p.count("post.run", record.Length, Vars{"Variant": p.variantName(record.Variant)}))
	}
	if len(runs) > 0 {
		text = append(text, p.Text("post.record", Vars{"Runs": p.andList(runs)}))
	}
	return lines(append(text, p.streaks(post.Streaks),
		p.namesLine("post.first_par", post.FirstPars),
		p.namesLine("post.first_solve", post.FirstSolves))...)
}

// streaks has a line for each length, longest first.
func (p *Printer) streaks(names news.Names) (text string) {
	for rest := names.Entries; len(rest) > 0; {
		days := rest[0].Total
		end := slices.IndexFunc(rest, func(e game.Entry) bool { return e.Total != days })
		if end < 0 {
			end = len(rest)
		}
		line := news.Names{Entries: rest[:end], More: names.More && days == names.MoreTotal}
		text, rest = lines(text, p.count("post.streaks", days, Vars{"Names": p.names(line)})), rest[end:]
	}
	return text
}

func (p *Printer) yesterday(post news.Post) string {
	var dailies []string
	for _, variant := range game.DailyVariants() {
		tally := post.Yesterday[variant]
		if tally.Played == 0 {
			continue
		}
		dailies = append(dailies, p.Text("post.played", Vars{"Variant": p.variantName(variant), "Count": num(tally.Played), "AtPar": num(tally.AtPar)}))
	}
	var streak string
	if post.ServerStreak > 1 {
		streak = p.count("post.streak", post.ServerStreak, nil)
	}
	return lines(bold(p.Text("previous.today", nil)), cmp.Or(lines(dailies...), p.Text("post.nobody", nil)), p.namesLine("post.at_par", post.AtPar), streak)
}

func (p *Printer) today(post news.Post) string {
	text := bold(p.Text("view.today", nil))
	for _, variant := range game.DailyVariants() {
		var count string
		if tally := post.Today[variant]; tally.Solved > 0 {
			count = p.Text("post.so_far", Vars{"Count": num(tally.Solved), "AtPar": num(tally.AtPar)})
		}
		text = lines(text, dotted(p.variantName(variant), p.par(variant.Daily(post.Day).Par()), count))
	}
	return text
}

// namesLine is empty if there is nobody to name.
func (p *Printer) namesLine(id string, names news.Names) string {
	if len(names.Entries) == 0 {
		return ""
	}
	return p.Text(id, Vars{"Names": p.names(names)})
}

func (p *Printer) names(names news.Names) string {
	var texts []string
	for _, entry := range names.Entries {
		texts = append(texts, bold(p.nameAmong(entry.Person, len(names.Entries))))
	}
	if names.More {
		return p.Text("post.others", Vars{"Names": joinPresent(p.Text("common.comma", nil), texts)})
	}
	return p.andList(texts)
}

// OfferingPost adds the button that turns the daily post on, in a row of its own.
func (p *Printer) OfferingPost(m interaction.Message) interaction.Message {
	m.Rows = append(m.Rows, []interaction.Button{p.button("button.post_here", interaction.Grey, interaction.Click{Verb: interaction.VerbPostHere})})
	return m
}
