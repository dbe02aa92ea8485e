package render

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// barWidth is the length of the longest bar, in squares. It fits a phone.
const barWidth = 6

// A StatsView is all that is shown of a player.
type StatsView struct {
	Person      game.Person
	Player      game.Player   // in the variant to show
	Others      []game.Player // the same player in further variants, to sum up with it
	Now         time.Time
	Rating      game.Rating
	BestSprints map[game.Variant]int
	BestTimes   map[game.Variant]game.Seconds // at par
	RacesWon    int
}

// feats has a line for each thing outside the dailies that the player has tried.
func (p *Printer) feats(v StatsView) string {
	var rating string
	if v.Rating.Boards > 0 {
		rating = p.Text("stats.rating", Vars{"Rating": num(v.Rating.Points()), "Wins": num(v.Rating.Wins), "Boards": num(v.Rating.Boards)})
	}
	var bests []string
	for _, variant := range game.DailyVariants() {
		if best := v.BestSprints[variant]; best > 0 {
			bests = append(bests, p.variantName(variant)+" "+num(best))
		}
	}
	var sprints, races string
	if len(bests) > 0 {
		sprints = p.Text("stats.sprints", Vars{"Bests": dotted(bests...)})
	}
	if v.RacesWon > 0 {
		races = p.Text("stats.races", Vars{"N": num(v.RacesWon)})
	}
	return lines(rating, sprints, races)
}

// Stats shows a player's results in one daily puzzle or in several together, and what else they have done.
func (p *Printer) Stats(v StatsView) interaction.Message {
	embed := interaction.Embed{Title: p.Text("stats.title", nil), Color: gold}
	if len(v.Others) == 0 {
		embed.Title = dotted(embed.Title, p.variantName(v.Player.Variant))
	}
	played := slices.DeleteFunc(append([]game.Player{v.Player}, v.Others...), func(player game.Player) bool { return player.Summary.Played == 0 })
	if len(played) == 0 {
		id := "stats.empty"
		if len(v.Others) == 0 {
			id = "stats.empty_variant"
		}
		embed.Description = paragraphs(p.Text(id, Vars{"Name": p.name(v.Person), "Variant": p.variantName(v.Player.Variant)}), p.feats(v))
		return p.card("", embed, p.playButton(v.Player.Variant), p.learnButton())
	}
	embed.Title = "" // The first line names the player, and the picture needs the room.
	play := p.playButton(played[0].Variant)
	var points int
	var figures, bests []string
	var over [6]int
	days := played[0].Calendar(v.Now)
	for _, player := range played {
		s := player.Standing(v.Now)
		points, days = points+s.Points, days.Merged(player.Calendar(v.Now))
		for i, solves := range append([]int{s.Crowns}, s.Over[:]...) {
			over[i] += solves
		}
		figures = append(figures, p.Text("stats.figures", Vars{
			"Variant": p.variantName(player.Variant), "Played": num(s.Played), "Solved": num(s.Solved), "Crowns": num(s.Crowns),
			"Streak": num(s.Streak), "Best": num(s.BestStreak), "Freezes": num(s.Freezes),
		}))
		if best, known := v.BestTimes[player.Variant]; known && best < game.LongestTime {
			bests = append(bests, p.variantName(player.Variant)+" "+minutes(best))
		}
	}
	if len(bests) > 0 {
		figures = append(figures, p.Text("stats.times", Vars{"Bests": dotted(bests...)}))
	}
	embed.Description = lines(dotted(bold(p.name(v.Person)), p.count("common.points", points, nil)), lines(figures...), p.feats(v))
	if p.look.Files {
		captions := p.captions()
		if !draw.CanWrite(captions.Chart + captions.Calendar + strings.Join(captions.Weekdays, "")) {
			embed.Footer.Text = lines(captions.Chart, captions.Calendar)
			captions = p.catalog.In(english).captions()
		}
		m := withPicture(p.card("", embed, play), "stats.png", p.describeStats(over, days), draw.PNG(draw.Stats(over, days, captions)))
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Stats(v) }
		return m
	}
	embed.Fields = []interaction.Field{
		{Name: p.Text("stats.chart", nil), Value: barChart(over), Inline: true},
		{Name: p.Text("stats.calendar", nil), Value: p.calendar(days), Inline: true},
	}
	embed.Footer.Text = p.Text("stats.legend", nil)
	return p.card("", embed, play)
}

// captions returns the words for the picture. If its font cannot write them, it is captioned in English, and the headings stand under it too.
func (p *Printer) captions() draw.Captions {
	return draw.Captions{Chart: p.Text("stats.chart", nil), Calendar: p.Text("stats.calendar", nil), Weekdays: strings.Fields(p.Text("stats.weekdays", nil))}
}

var overLabels = [...]string{"👑", "+1", "+2", "+3", "+4", "5+"}

// describeStats is the picture's alt text.
func (p *Printer) describeStats(over [6]int, c game.Calendar) string {
	var bars []string
	for i, count := range over[1:] {
		bars = append(bars, overLabels[i+1]+": "+num(count))
	}
	var days [game.DayBefore + 1]int
	for _, day := range c.Days {
		days[day]++
	}
	return p.Text("stats.picture", Vars{
		"AtPar": num(over[0]), "Over": strings.Join(bars, p.Text("common.comma", nil)),
		"Crowned": num(days[game.DayCrowned]), "Solved": num(days[game.DaySolved]), "Unsolved": num(days[game.DayUnsolved]),
		"Frozen": num(days[game.DayFrozen]), "Missed": num(days[game.DayMissed]),
	})
}

// barChart counts solves by their score over par, and leaves out the scores that there never were.
func barChart(over [6]int) string {
	longest := max(slices.Max(over[:]), barWidth)
	var rows []string
	for i, count := range over {
		label, block := code(overLabels[i]), "🟩"
		if i == 0 {
			label, block = overLabels[i], "🟨"
		}
		if count > 0 {
			rows = append(rows, label+" "+strings.Repeat(block, (count*barWidth+longest-1)/longest)+" "+num(count))
		}
	}
	return cmp.Or(lines(rows...), "–")
}

func (p *Printer) calendar(c game.Calendar) string {
	symbols := [...]string{
		game.DayMissed: "🟫", game.DayBefore: "▫️", game.DayAhead: "", game.DayOpen: "⬜", game.DayFrozen: "🧊",
		game.DayUnsolved: "❌", game.DaySolved: "🟩", game.DayCrowned: "👑",
	}
	var weeks []string
	for i, day := range c.Days {
		if i%7 == 0 {
			weeks = append(weeks, code(p.dayAndMonth(c.First+game.Puzzle(i)))+" ")
		}
		weeks[len(weeks)-1] += symbols[day]
	}
	return lines(weeks...)
}
